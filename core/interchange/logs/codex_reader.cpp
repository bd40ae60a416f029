#include "interchange/logs/codex_item.h"
#include "interchange/logs/outline.h"
#include "interchange/logs/reader.h"

namespace coppice::logs {
namespace {

QString codexKey(Json thread) {
    return u"codex:"_s + thread.string();
}

Usage codexUsage(Json counts) {
    const qint64 read = counts["cached_input_tokens"].count();
    const qint64 written = counts["cache_write_input_tokens"].count();
    return {std::max<qint64>(counts["input_tokens"].count() - read - written, 0), read, written, 0,
            counts["output_tokens"].count()};
}

Usage riseBetween(const Usage &before, const Usage &after) {
    if (after.prompt() < before.prompt()) // the counter began anew
        return after;
    const auto rise = [&](qint64 Usage::*count) { return std::max<qint64>(after.*count - before.*count, 0); };
    return {rise(&Usage::uncachedInput), rise(&Usage::cacheRead), rise(&Usage::cacheWrite), 0, rise(&Usage::output)};
}

// A file is a chain of items, with a running counter of tokens between them.
class CodexReader : public Reader {
public:
    explicit CodexReader(Problems &problems) : m_problems(problems) {}

    void read(Json line, const LineSpan &span) override {
        const Json type = line["type"];
        const Json item = codexItem(line);
        m_time = line["timestamp"].time();
        if (type == "event_msg")
            readEvent(item);
        else if (type == "session_meta" || (!type.exists() && line["id"].exists()))
            readHeader(item, span);
        else if (type == "turn_context")
            readContext(item);
        else if (type == "compacted")
            append(
                {.time = m_time, .body = importedCompaction(m_promptTokens), .sources = {{span, fillCodexCompaction}}});
        else if (type == "token_usage_record")
            readUsageRecord(item);
        else if (type == "response_item" || (type.exists() && !line["payload"].exists()))
            readItem(item, span);
        else if (type != "world_state" && !line["record_type"].exists())
            m_problems.addUnknown(span, type);
    }

    QList<Conversation> finish() override {
        m_outline->leaf = m_tip;
        if (m_outline->key.isEmpty())
            m_outline->key = u"codex:"_s + m_problems.path();
        return {m_outline.finish()};
    }

private:
    // A fork's own header comes first, then those of its ancestors.
    void readHeader(Json header, const LineSpan &span) {
        const Json spawner = header["source"]["subagent"]["thread_spawn"]["parent_thread_id"];
        if (m_outline->key.isEmpty()) {
            m_outline->key = codexKey(header["id"]);
            m_outline->folder = header["cwd"].string();
            m_outline->startedAt = header["timestamp"].exists() ? header["timestamp"].time() : m_time;
            m_outline[Outline::root].sources += {span, fillCodexInstructions};
            if (header["model_provider"].isString())
                m_service = header["model_provider"].string();
            if (spawner.isString()) {
                m_outline->caller = codexKey(spawner);
                m_outline->callMarks += hashOf("agent", header["id"].bytes());
            }
        }
        for (const Json thread : {header["id"], header["forked_from_id"], spawner})
            if (const QString key = codexKey(thread);
                thread.isString() && key != m_outline->key && !m_outline->forkedFrom.contains(key))
                m_outline->forkedFrom += key;
    }

    void readContext(Json context) {
        if (context["model"].isString())
            m_model = context["model"].string();
        m_thinking = context["effort"].string();
        if (m_outline->folder.isEmpty())
            m_outline->folder = context["cwd"].string();
    }

    void readItem(Json item, const LineSpan &span) {
        const Json type = item["type"];
        if (type == "message" && item["role"] == "assistant")
            extendReply({span, fillCodexMessage});
        else if (type == "message")
            readPrompt(item, span);
        else if (type == "reasoning")
            extendReply({span, fillCodexReasoning});
        else if (type.view().ends_with("_call"))
            readCall(item, span);
        else if (type.view().ends_with("_output"))
            readOutput(item, span);
        else if (type != "ghost_snapshot")
            m_problems.addUnknown(span, type);
    }

    void readPrompt(Json message, const LineSpan &span) {
        const Json content = message["content"];
        const Source source{span, fillCodexMessage};
        const std::string_view typed = firstText(content, isTypedInCodex);
        const std::string_view any = firstText(content, [](std::string_view) { return true; });
        if (message["role"] == "user" && (!typed.empty() || any.empty() || any.starts_with("<image"))) {
            if (m_outline->title.isEmpty())
                m_outline->title = titleFrom(typed);
            append({.time = m_time, .body = UserMessage(), .sources = {source}});
            return;
        }
        if (m_outline->folder.isEmpty())
            m_outline->folder = QString::fromUtf8(insideTag(QByteArrayView(any).toByteArray(), "cwd"));
        if (m_outline.isEmpty())
            m_outline[Outline::root].sources += source;
        else if (m_openCalls.isEmpty())
            append(injectedStep(m_time, source));
        else
            m_heldNotes += injectedStep(m_time, source);
    }

    void readCall(Json call, const LineSpan &span) {
        extendReply({span, fillCodexCall});
        if (call["call_id"].isString())
            m_openCalls.insert(call["call_id"].string(), toolNameOf(call));
    }

    void readOutput(Json output, const LineSpan &span) {
        const QString call = output["call_id"].string();
        const QString tool = m_openCalls.take(call);
        if (tool == u"spawn_agent") {
            const Utf8 agent = output["output"].text().split('"').value(3); // {"agent_id":"..."}
            m_outline->calls.insert(hashOf("agent", agent), m_lastReply);
        }
        m_replyIsOpen = false;
        m_tip = m_outline.add(m_tip,
                              {.time = m_time, .body = ToolResult{call, tool}, .sources = {{span, fillCodexOutput}}});
    }

    void readEvent(Json event) {
        const Json type = event["type"];
        if (type == "token_count") {
            readCounter(event["info"]);
        } else if (type == "thread_rolled_back") {
            closeReply();
            rollBack(event["num_turns"].count());
        }
    }

    void readCounter(Json info) {
        const Usage total = codexUsage(info["total_token_usage"]);
        if (!info["total_token_usage"].isObject() || total == m_total)
            return;
        const Json last = info["last_token_usage"];
        const Hash key = hashOf(total.uncachedInput, total.cacheRead, total.cacheWrite, total.output);
        if (!m_hasUsageRecords)
            count(key, true, last.isObject() ? codexUsage(last) : riseBetween(m_total, total));
        else if (QList<LoggedRequest> &all = m_outline->requests; !all.isEmpty() && all.last().restatedAs == Hash())
            all.last().restatedAs = key; // a sub-agent replays the counters without the records
        m_total = total;
    }

    void readUsageRecord(Json record) {
        m_hasUsageRecords = true;
        const Usage usage = codexUsage(record["usage"]);
        if (record["response_id"].view().empty())
            count(hashOf(m_outline->requests.size(), usage.prompt(), usage.cacheRead, usage.output), true, usage);
        else
            count(hashOf("codex", record["response_id"].bytes()), false, usage);
    }

    void count(const Hash &key, bool keyIsLocal, const Usage &usage) {
        if (usage.prompt() + usage.output == 0)
            return;
        const bool hasReply = std::exchange(m_replyIsUncounted, false);
        m_outline.add(LoggedRequest{.key = key,
                                    .keyIsLocal = keyIsLocal,
                                    .step = hasReply ? m_lastReply : m_tip,
                                    .producedStep = hasReply,
                                    .time = m_time,
                                    .service = m_service,
                                    .model = m_model,
                                    .thinking = m_thinking,
                                    .usage = usage});
        m_promptTokens = usage.prompt();
        m_replyIsOpen = m_replyIsOpen && !m_openCalls.isEmpty();
    }

    void rollBack(qint64 turns) {
        for (StepIndex at = m_tip; at != Outline::root && turns > 0; at = m_outline[at].parent) {
            if (std::holds_alternative<UserMessage>(m_outline[at].body)) {
                m_tip = m_outline[at].parent;
                --turns;
            }
        }
    }

    void extendReply(const Source &source) {
        if (!m_replyIsOpen) {
            append({.time = m_time, .body = AssistantMessage{.model = m_model}});
            m_lastReply = m_tip;
            m_replyIsOpen = m_replyIsUncounted = true;
        }
        m_outline[m_lastReply].sources += source;
    }

    void append(Step step) {
        closeReply();
        m_tip = m_outline.add(m_tip, std::move(step));
    }

    // Text that was injected between a call and its result follows the result.
    void closeReply() {
        m_replyIsOpen = m_replyIsUncounted = false;
        for (Step &note : std::exchange(m_heldNotes, {}))
            m_tip = m_outline.add(m_tip, std::move(note));
        m_openCalls.clear();
    }

    Problems &m_problems;
    Outline m_outline;
    StepIndex m_tip = Outline::root;
    StepIndex m_lastReply = Outline::root;
    bool m_replyIsOpen = false;
    bool m_replyIsUncounted = false;
    QHash<QString, QString> m_openCalls; // the tool of each
    QList<Step> m_heldNotes;

    qint64 m_time = 0;
    QString m_service = u"openai"_s;
    QString m_model;
    QString m_thinking;
    Usage m_total;
    qint64 m_promptTokens = 0;
    bool m_hasUsageRecords = false;
};

} // namespace

std::unique_ptr<Reader> codexReader(Problems &problems) {
    return std::make_unique<CodexReader>(problems);
}

} // namespace coppice::logs
