#include "base/overloaded.h"
#include "interchange/archive/archive.h"
#include "interchange/export/session_export.h"
#include "interchange/logs/log.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace coppice {
namespace {

QString isoTime(qint64 time) {
    return QDateTime::fromMSecsSinceEpoch(time, Qt::UTC).toString(Qt::ISODateWithMs);
}

QByteArray piId(qint64 number) {
    return QByteArray::number(number, 16).rightJustified(8, '0');
}

// pi keeps a Messages signature as it is, and a whole Responses item as JSON text.
QString piSignature(const RawJson &opaque) {
    const QJsonObject kept = QJsonDocument::fromJson(opaque.bytes).object();
    if (kept.contains(u"item"))
        return QString::fromUtf8(QJsonDocument(kept[u"item"].toObject()).toJson(QJsonDocument::Compact));
    return kept[u"signature"].toString(kept[u"redacted"].toString());
}

// The model's own bytes, unless they would break the line.
RawJson piArguments(const Utf8 &arguments) {
    if (!QJsonDocument::fromJson(arguments).isObject())
        return {"{}"};
    return {Utf8(arguments).replace('\n', ' ').replace('\r', ' ')};
}

void writePiContent(JsonWriter &json, const Blocks &blocks) {
    json.key("content").array([&] {
        for (const Block &block : blocks)
            json.object([&] {
                match(
                    block, [&](const Text &text) { json.field("type", "text").field("text", text.text); },
                    [&](const Image &image) {
                        json.field("type", "image")
                            .field("data", image.data.toBase64())
                            .field("mimeType", image.mimeType);
                    },
                    [&](const Reasoning &reasoning) {
                        json.field("type", "thinking").field("thinking", reasoning.text);
                        if (const QString signature = piSignature(reasoning.opaque); !signature.isEmpty())
                            json.field("thinkingSignature", signature);
                        if (reasoning.opaque.bytes.startsWith("{\"redacted\""))
                            json.field("redacted", true);
                    },
                    [&](const ToolCall &call) {
                        json.field("type", "toolCall").field("id", call.id).field("name", call.tool);
                        json.field("arguments", piArguments(call.arguments));
                    });
            });
    });
}

void writePiUsage(JsonWriter &json, const LedgerRow &row) {
    const Usage &usage = row.usage;
    const Rates rates = row.rates.value_or(Rates());
    json.key("usage").object([&] {
        json.field("input", usage.uncachedInput).field("output", usage.output).field("cacheRead", usage.cacheRead);
        json.field("cacheWrite", usage.cacheWrite + usage.cacheWriteLong).field("cacheWrite1h", usage.cacheWriteLong);
        // So that it counts once, wherever pi copies it.
        json.field("coppiceRequest", QByteArray::number(identityOf(row), 16)).field("coppiceTime", row.time);
        json.field("totalTokens", usage.prompt() + usage.output).key("cost").object([&] {
            const Money written =
                priceOf(usage.cacheWrite, rates.cacheWrite) + priceOf(usage.cacheWriteLong, rates.cacheWriteLong);
            json.field("input", priceOf(usage.uncachedInput, rates.input).dollars());
            json.field("output", priceOf(usage.output, rates.output).dollars());
            json.field("cacheRead", priceOf(usage.cacheRead, rates.cacheRead).dollars());
            json.field("cacheWrite", written.dollars()).field("total", row.cost().dollars());
        });
    });
}

// Each entry becomes a pi entry whose id is the same number in hex. pi has no place beside its tree, so labels and
// requests without a reply follow their entry in a straight line, and that entry's children follow them.
class PiWriter {
public:
    explicit PiWriter(SessionExport &session) : m_session(session), m_lastNumber(session.info().lastEntry) {}

    void write() {
        const SessionInfo &info = m_session.info();
        const Tree &tree = m_session.tree();
        for (const LedgerRow &row : m_session.requests()) {
            const Node *reply = tree.find(row.produced);
            if (reply && reply->kind == Kind::Assistant && !m_replyRequests.contains(reply->id))
                m_replyRequests.insert(reply->id, row);
            else
                m_otherRequests[tree.find(row.leaf) ? row.leaf : info.leaf] += row;
        }
        writeHeader();
        for (const Node &node : tree.nodes())
            writeEntry(m_session.entry(node.id));
        // pi goes on from the last line.
        m_tip = m_ends.value(info.leaf);
        add("session_info", ++m_lastNumber, info.updatedAt, [&](JsonWriter &json) { json.field("name", info.title); });
    }

private:
    void writeHeader() {
        const SessionInfo &info = m_session.info();
        // pi refuses a session whose folder is gone, and with none works where it is started.
        const QString folder = QFileInfo(info.folder).isDir() ? info.folder : QString();
        const QUuid id = QUuid::createUuidV5(QUuid(), logs::hashOf(info.id, info.createdAt).toHex());
        JsonWriter json;
        json.object([&] {
            json.field("type", "session").field("version", 3).field("id", id.toString(QUuid::WithoutBraces));
            json.field("timestamp", isoTime(info.createdAt)).field("cwd", folder);
        });
        m_session.write(json.bytes() + '\n');
    }

    void writeEntry(const Entry &entry) {
        m_tip = m_ends.value(entry.parent);
        const auto *setup = entry.as<Setup>();
        m_models.insert(entry.id, setup ? setup->model : m_models.value(entry.parent));
        std::visit([&](const auto &body) { writeBody(entry, body); }, entry.body);
        for (const LedgerRow &row : m_otherRequests.value(entry.id))
            add("usage", ++m_lastNumber, row.time, [&](JsonWriter &json) {
                const bool warms = row.account.purpose == Purpose::WarmUp || row.account.purpose == Purpose::KeepAlive;
                json.field("kind", warms ? u"cache_warm"_s : nameOf(row.account.purpose));
                writePiUsage(json.field("provider", row.account.service).field("model", row.account.model), row);
            });
        if (const QString label = m_session.labels().value(entry.id); !label.isEmpty())
            add("label", ++m_lastNumber, entry.time,
                [&](JsonWriter &json) { json.field("targetId", piId(entry.id)).field("label", label); });
        m_ends.insert(entry.id, m_tip);
    }

    void writeBody(const Entry &entry, const Setup &setup) {
        add("model_change", entry.id, entry.time,
            [&](JsonWriter &json) { json.field("provider", setup.model.service).field("modelId", setup.model.id); });
    }

    void writeBody(const Entry &entry, const UserMessage &message) {
        addMessage(entry, "user", [&](JsonWriter &json) { writePiContent(json, message.blocks); });
    }

    void writeBody(const Entry &entry, const AssistantMessage &message) {
        const Model model = m_models.value(entry.id);
        const LedgerRow row = m_replyRequests.value(entry.id, {.account = {.service = model.service}});
        const char *finished = blocksOf<ToolCall>(message.blocks).isEmpty() ? "stop" : "toolUse";
        addMessage(entry, "assistant", [&](JsonWriter &json) {
            writePiContent(json, message.blocks);
            json.field("api", model.api).field("provider", row.account.service).field("model", message.model);
            writePiUsage(json, row);
            json.field("stopReason", message.outcome == Outcome::Done      ? finished
                                     : message.outcome == Outcome::Stopped ? "aborted"
                                                                           : "error");
            if (message.error)
                json.field("errorMessage", message.error->message);
        });
    }

    void writeBody(const Entry &entry, const ToolResult &result) {
        addMessage(entry, "toolResult", [&](JsonWriter &json) {
            writePiContent(json.field("toolCallId", result.callId).field("toolName", result.tool), result.blocks);
            json.field("isError", result.outcome != Outcome::Done);
        });
    }

    void writeBody(const Entry &entry, const Note &note) {
        add(note.text.isEmpty() ? "custom" : "custom_message", entry.id, entry.time, [&](JsonWriter &json) {
            json.field("customType", "coppice.note").field("content", note.text).field("display", false);
        });
    }

    void writeBody(const Entry &entry, const Rewrite &rewrite) {
        for (const Replacement &replacement : rewrite.replacements) {
            const bool isLast = !rewrite.compaction && &replacement == &rewrite.replacements.constLast();
            add("context_edit", isLast ? entry.id : ++m_lastNumber, entry.time, [&](JsonWriter &json) {
                json.field("targetId", piId(replacement.entry)).key("replacement");
                json.object([&] { json.field("content", replacement.text); });
            });
        }
        if (const auto &compaction = rewrite.compaction)
            add("compaction", entry.id, entry.time, [&](JsonWriter &json) {
                json.field("summary",
                           compaction->summary + (compaction->appendix.isEmpty() ? "" : "\n\n") + compaction->appendix);
                json.field("firstKeptEntryId", piId(compaction->firstKept)).field("tokensBefore", rewrite.tokensBefore);
            });
        else if (rewrite.replacements.isEmpty())
            add("custom", entry.id, entry.time, [](JsonWriter &json) { json.field("customType", "coppice.rewrite"); });
    }

    void writeBody(const Entry &entry, const BranchSummary &branch) {
        add("branch_summary", entry.id, entry.time,
            [&](JsonWriter &json) { json.field("fromId", piId(branch.leftAt)).field("summary", branch.summary); });
    }

    template <typename Fill>
    void addMessage(const Entry &entry, const char *role, Fill fill) {
        add("message", entry.id, entry.time, [&](JsonWriter &json) {
            json.key("message").object([&] {
                fill(json.field("role", role));
                json.field("timestamp", entry.time);
            });
        });
    }

    template <typename Fill>
    void add(const char *type, qint64 number, qint64 time, Fill fill) {
        JsonWriter json;
        json.object([&] {
            json.field("type", type).field("id", piId(number)).key("parentId");
            m_tip == 0 ? json.value(nullptr) : json.value(piId(m_tip));
            fill(json.field("timestamp", isoTime(time)));
        });
        m_session.write(json.bytes() + '\n');
        m_tip = number;
    }

    SessionExport &m_session;
    QHash<EntryId, LedgerRow> m_replyRequests;
    QHash<EntryId, QList<LedgerRow>> m_otherRequests;
    QHash<EntryId, Model> m_models;
    QHash<EntryId, qint64> m_ends; // the last pi entry of each of ours
    qint64 m_lastNumber;
    qint64 m_tip = 0;
};

} // namespace

void writePiLog(SessionExport &session) {
    PiWriter(session).write();
}

} // namespace coppice
