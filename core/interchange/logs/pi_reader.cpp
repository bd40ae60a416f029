#include "interchange/logs/links.h"
#include "interchange/logs/outline.h"

namespace coppice::logs {
namespace {

Usage piUsage(Json usage) {
    const qint64 written = usage["cacheWrite"].count();
    const qint64 writtenLong = std::min(usage["cacheWrite1h"].count(), written);
    return {usage["input"].count(), usage["cacheRead"].count(), written - writtenLong, writtenLong,
            usage["output"].count()};
}

void fillPiMessage(Json line, Body &body) {
    addContent(line["message"]["content"], body);
}

void fillPiSummary(Json line, Body &body) {
    addContent(line["summary"], body);
    if (auto *rewrite = std::get_if<Rewrite>(&body)) {
        for (const Json path : line["details"]["readFiles"])
            rewrite->compaction->filesRead += path.string();
        for (const Json path : line["details"]["modifiedFiles"])
            rewrite->compaction->filesModified += path.string();
    }
}

void fillPiShellCommand(Json line, Body &body) {
    const Json run = line["message"];
    std::get<Note>(body).text = "The user ran: " + run["command"].text() + "\n\n" + run["output"].text();
}

void fillPiSystem(Json line, Body &body) {
    fillPiMessage(line, body);
    line["message"]["sections"].forEachMember([&](std::string_view, Json text) { addContent(text, body); });
}

// pi starts a model's context at any entry, and gives settings and bookmarks a place in the tree.
class PiReader : public Reader {
public:
    explicit PiReader(Problems &problems) : m_problems(problems) {}

    void read(Json line, const LineSpan &span) override {
        if (line["type"] == "session") {
            readHeader(line);
            return;
        }
        if (line["parentId"].exists())
            m_links.add(idOf(line["id"]), idOf(line["parentId"]), span.number);
        else
            m_links.addFollowing(idOf(line["id"]));
        m_records += recordOf(line, span);
    }

    QList<Conversation> finish() override {
        m_places.resize(m_records.size());
        for (const qsizetype index : m_links.arrange(m_problems))
            place(index);
        for (const auto &[target, label] : std::as_const(m_labels))
            if (const qsizetype index = m_links.find(target); index != Links::none)
                m_outline->labels.insert(m_places.at(index).step, label);
        m_outline->labels.removeIf([](const auto &each) { return each.value().isEmpty(); });
        m_outline->leaf = m_places.isEmpty() ? Outline::root : m_places.last().step;
        if (!m_name.isEmpty())
            m_outline->title = m_name;
        if (m_outline->key.isEmpty())
            m_outline->key = u"pi:"_s + m_problems.path();
        return {m_outline.finish()};
    }

private:
    struct Record {
        std::optional<Step> step;
        std::optional<LoggedRequest> request;
        std::optional<Source> systemPrompt;
        std::optional<QString> thinking;
        Hash refersTo;
        qsizetype refersToIndex = Links::none;
    };
    // The nearest step at or above a record, and the thinking level there.
    struct Place {
        StepIndex step = Outline::root;
        QString thinking;
    };

    void readHeader(Json header) {
        if (!m_outline->key.isEmpty())
            return;
        m_outline->key = u"pi:"_s + header["id"].string();
        m_outline->folder = header["cwd"].string();
        m_outline->startedAt = header["timestamp"].time();
        m_isFork = header["parentSession"].isString() || header["branchedFrom"].isString();
        m_firstThinking = header["thinkingLevel"].string();
        m_service = header["provider"].string();
        m_model = header["modelId"].string();
    }

    Record recordOf(Json line, const LineSpan &span) {
        const Json type = line["type"];
        const qint64 time = line["timestamp"].time();
        if (type == "message")
            return messageRecord(line, span, time);
        if (type == "compaction")
            return {.step = Step{.time = time,
                                 .body = importedCompaction(line["tokensBefore"].count()),
                                 .sources = {{span, fillPiSummary}}},
                    .request = requestOf(line, line, Purpose::Summary, false),
                    .refersTo = idOf(line["firstKeptEntryId"]),
                    .refersToIndex = line["firstKeptEntryIndex"].count() - 1}; // the header has index 0
        if (type == "branch_summary")
            return {.step = Step{.time = time, .body = BranchSummary(), .sources = {{span, fillPiSummary}}},
                    .request = requestOf(line, line, Purpose::Summary, false),
                    .refersTo = idOf(line["fromId"])};
        if (type == "context_edit")
            return editRecord(line, span, time);
        if (type == "custom_message")
            return {.step =
                        injectedStep(time, {span, [](Json each, Body &body) { addContent(each["content"], body); }})};
        if (type == "usage") {
            const bool warms = line["kind"] == "cache_warm";
            return {.request = requestOf(line, line, warms ? Purpose::KeepAlive : Purpose::Turn, warms)};
        }
        if (type == "thinking_level_change")
            return {.thinking = line["thinkingLevel"].string()};

        if (type == "label") {
            m_labels.emplaceBack(idOf(line["targetId"]), line["label"].string());
        } else if (type == "session_info") {
            m_name = line["name"].string();
        } else if (type == "model_change") {
            m_service = line["provider"].string();
            m_model = line["modelId"].string();
        } else if (type != "custom") {
            m_problems.addUnknown(span, type);
        }
        return {};
    }

    Record messageRecord(Json line, const LineSpan &span, qint64 time) {
        const Json message = line["message"];
        const Json role = message["role"];
        const auto step = [&](Body body) {
            return Step{.time = time, .body = std::move(body), .sources = {{span, fillPiMessage}}};
        };
        if (role == "assistant") {
            LoggedRequest request = requestOf(line, message, Purpose::Turn, true);
            m_service = request.service;
            m_model = request.model;
            AssistantMessage reply{.model = request.model};
            if (message["stopReason"] == "aborted")
                reply.outcome = Outcome::Stopped;
            if (message["stopReason"] == "error") {
                reply.outcome = Outcome::Failed;
                reply.error = Error{ErrorCode::ServerFault, message["errorMessage"].string()};
            }
            request.outcome = reply.outcome;
            return {.step = step(std::move(reply)), .request = std::move(request)};
        }
        if (role == "toolResult")
            return {.step = step(ToolResult{.callId = message["toolCallId"].string().section(u'|', 0, 0),
                                            .tool = message["toolName"].string(),
                                            .outcome = message["isError"].flag() ? Outcome::Failed : Outcome::Done}),
                    .request = message["usage"].exists() ? std::optional(requestOf(line, message, Purpose::Turn, false))
                                                         : std::nullopt};
        if (role == "user") {
            if (m_outline->title.isEmpty())
                m_outline->title = titleFrom(firstText(message["content"], [](std::string_view) { return true; }));
            return {.step = step(UserMessage())};
        }
        // A command that the user kept from pi's model is kept from the next model too.
        if (role == "bashExecution")
            return message["excludeFromContext"].flag()
                       ? Record()
                       : Record{.step = injectedStep(time, {span, fillPiShellCommand})};
        if (role == "custom" || role == "hookMessage")
            return {.step = injectedStep(time, {span, fillPiMessage})};
        if (role == "system")
            return {.systemPrompt = Source{span, fillPiSystem}};
        m_problems.addUnknown(span, role);
        return {};
    }

    static Record editRecord(Json line, const LineSpan &span, qint64 time) {
        const bool hides =
            !line["replacement"].isObject() && !line["replacement"].isArray() && !line["replacement"].isString();
        const Replacement replacement{.reason = hides ? Replacement::Reason::LeftOut : Replacement::Reason::Trimmed,
                                      .text = hides ? "[left out]" : ""};
        const auto fill = [](Json each, Body &body) {
            const Json given = each["replacement"];
            addContent(given.isObject() ? given["content"] : given, body);
        };
        return {.step = Step{.time = time, .body = Rewrite{.replacements = {replacement}}, .sources = {{span, fill}}},
                .refersTo = idOf(line["targetId"])};
    }

    // Ids differ between a session and its forks, but times and counts do not.
    LoggedRequest requestOf(Json line, Json payer, Purpose purpose, bool sharesContext) {
        const Json named = payer["responseModel"].isString() ? payer["responseModel"] : payer["model"];
        const qint64 time = line["timestamp"].time();
        const Usage usage = piUsage(payer["usage"]);
        LoggedRequest request{.key = hashOf("pi", time, payer["timestamp"].time(), named.bytes(), usage.uncachedInput,
                                            usage.cacheRead, usage.prompt(), usage.output),
                              .isCopy = m_isFork && time < m_outline->startedAt,
                              .sharesContext = sharesContext,
                              .time = time,
                              .service = payer["provider"].isString() ? payer["provider"].string() : m_service,
                              .model = named.isString() ? named.string() : m_model,
                              .purpose = purpose,
                              .usage = usage};
        if (const qint64 exportedAt = payer["usage"]["coppiceTime"].time(); exportedAt > 0) {
            request.key = {.low = payer["usage"]["coppiceRequest"].text().toULongLong(nullptr, 16)};
            request.isCopy = true;
            request.time = m_outline->exportedRequestAt = exportedAt;
        }
        return request;
    }

    void place(qsizetype index) {
        Record &record = m_records[index];
        const qsizetype parent = m_links.parentOf(index);
        Place here = parent == Links::none ? Place{.thinking = m_firstThinking} : m_places.at(parent);
        here.thinking = record.thinking.value_or(here.thinking);
        if (record.systemPrompt && m_outline.isEmpty())
            m_outline[Outline::root].sources += *record.systemPrompt;
        if (record.step) {
            record.step->refersTo = stepReferredTo(record, parent);
            here.step = m_outline.add(here.step, std::move(*record.step));
        }
        if (record.request) {
            record.request->step = here.step;
            record.request->producedStep = record.step.has_value();
            record.request->thinking = here.thinking;
            m_outline.add(std::move(*record.request));
        }
        m_places[index] = here;
    }

    StepIndex stepReferredTo(const Record &record, qsizetype parent) const {
        const qsizetype target = record.refersTo == Hash() ? record.refersToIndex : m_links.find(record.refersTo);
        if (target < 0 || target >= m_records.size())
            return noStep;
        if (std::holds_alternative<BranchSummary>(record.step->body))
            return m_places.at(target).step;
        // A compaction that keeps from a setting on keeps from the step that follows it.
        StepIndex first = noStep;
        for (qsizetype at = parent; at != Links::none; at = m_links.parentOf(at)) {
            if (m_records.at(at).step)
                first = m_places.at(at).step;
            if (at == target)
                return m_records.at(at).step || std::get<Rewrite>(record.step->body).compaction ? first : noStep;
        }
        return noStep;
    }

    Problems &m_problems;
    Outline m_outline;
    Links m_links;
    QList<Record> m_records;
    QList<Place> m_places;
    QList<std::pair<Hash, QString>> m_labels;
    QString m_name;
    QString m_service;
    QString m_model;
    QString m_firstThinking;
    bool m_isFork = false;
};

} // namespace

std::unique_ptr<Reader> piReader(Problems &problems) {
    return std::make_unique<PiReader>(problems);
}

} // namespace coppice::logs
