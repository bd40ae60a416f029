#include "interchange/archive/archive_lines.h"

#include "session/entry_fields.h"
#include "session/entry_json.h"

namespace coppice {
namespace {

using fields::Is;

QByteArray spellingOf(Outcome outcome) {
    return fields::namesOf(outcome).at(static_cast<size_t>(outcome));
}
QByteArray spellingOf(auto value) {
    return nameOf(value).toUtf8();
}
constexpr Outcome lastOf(Outcome) {
    return Outcome::Failed;
}
constexpr Purpose lastOf(Purpose) {
    return Purpose::Probe;
}
constexpr CacheBreak::Cause lastOf(CacheBreak::Cause) {
    return CacheBreak::Cause::Unknown;
}

// As with entries, each structured binding stops compiling when its type gains a member.
void describeArchived(Is<Rates> auto &value, auto field) {
    auto &[input, output, cacheRead, cacheWrite, cacheWriteLong] = value;
    field("input", input)("output", output)("cache_read", cacheRead)("cache_write", cacheWrite);
    field("cache_write_long", cacheWriteLong);
}

void describeArchived(Is<CacheBreak> auto &value, auto field) {
    auto &[cause, where, offset, tokens, earlierLeaf] = value;
    field("cause", cause)("where", where)("offset", offset)("tokens", tokens)("earlier_leaf", earlierLeaf);
}

void describeArchived(Is<Usage> auto &value, auto field) {
    auto &[uncachedInput, cacheRead, cacheWrite, cacheWriteLong, output, cacheReported, reportedDollars] = value;
    field("uncached_input", uncachedInput)("cache_read", cacheRead)("cache_write", cacheWrite);
    field("cache_write_long", cacheWriteLong)("output", output)("cache_reported", cacheReported);
    field("reported_dollars", reportedDollars);
}

void describeArchived(Is<LedgerRow> auto &value, auto field) {
    auto &[session, leaf, produced, time, account, outcome, usage, estimated, rates, firstTokenMs, totalMs, fingerprint,
           cacheBreak, origin, maxOutput, reusedMessages, id] = value;
    auto &[project, service, model, purpose, subscription] = account;
    field("leaf", leaf)("produced", produced)("time", time)("project", project)("service", service)("model", model);
    field("purpose", purpose)("subscription", subscription)("outcome", outcome)("usage", usage)("estimated", estimated);
    field("rates", rates)("first_token_ms", firstTokenMs)("total_ms", totalMs)("prompt_hash", fingerprint.hash);
    field("prompt_messages", fingerprint.messages)("break", cacheBreak)("origin", origin)("max_output", maxOutput);
    field("reused_messages", reusedMessages);
}

void describeArchived(Is<SessionInfo> auto &info, auto field) {
    field("title", info.title)("folder", info.folder)("created_at", info.createdAt)("leaf", info.leaf);
    field("pinned", info.pinned)("archived", info.archived)("source", info.source);
    field("caller", info.caller)("called_at", info.calledAt);
}

struct FieldWriter {
    JsonWriter &json;

    template <typename T>
    const FieldWriter &operator()(const char *name, const T &value) const {
        if constexpr (requires { value.has_value(); }) {
            if (value)
                (*this)(name, *value);
        } else if constexpr (std::is_enum_v<T>) {
            json.field(name, spellingOf(value));
        } else if constexpr (std::is_same_v<T, quint64>) {
            json.field(name, QByteArray::number(value, 16));
        } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, QString>) {
            json.field(name, value);
        } else {
            json.key(name).object([&] { describeArchived(value, *this); });
        }
        return *this;
    }
};

// An absent field keeps its default, except a price, which would then read as free.
struct FieldReader {
    logs::Json object;
    QStringList &misfits;

    template <typename T>
    const FieldReader &operator()(const char *name, T &value) const {
        if (const logs::Json json = object.member(name); json.exists() ? !read(json, value) : std::is_same_v<T, double>)
            misfits += QString::fromUtf8(name);
        return *this;
    }

    template <typename T>
    bool read(logs::Json json, T &value) const {
        if constexpr (requires { value.has_value(); }) {
            return read(json, value.emplace());
        } else if constexpr (std::is_enum_v<T>) {
            for (int each = 0; each <= static_cast<int>(lastOf(value)); ++each)
                if (spellingOf(static_cast<T>(each)) == json.text())
                    value = static_cast<T>(each);
            return spellingOf(value) == json.text();
        } else if constexpr (std::is_same_v<T, quint64>) {
            bool isHex = false;
            value = json.text().toULongLong(&isHex, 16);
            return isHex;
        } else if constexpr (std::is_same_v<T, qint64>) {
            value = static_cast<qint64>(std::clamp(json.number(), 0.0, 1e14));
            return json.isNumber();
        } else if constexpr (std::is_same_v<T, double>) {
            value = json.number();
            return json.isNumber() && value >= 0;
        } else if constexpr (std::is_same_v<T, bool>) {
            value = json.flag();
            return json.isFlag();
        } else if constexpr (std::is_same_v<T, QString>) {
            value = json.string();
            return json.isString();
        } else {
            if (json.isObject())
                describeArchived(value, FieldReader{json, misfits});
            return json.isObject();
        }
    }
};

template <typename Fill>
QByteArray lineOfType(const char *type, Fill fill) {
    JsonWriter json;
    json.object([&] { fill(json.field("type", type)); });
    return json.bytes() + '\n';
}

template <typename Id>
QList<Id> sorted(QList<Id> ids) {
    std::ranges::sort(ids);
    return ids;
}

} // namespace

QByteArray headerLine(const ArchivedSession &session) {
    return lineOfType("coppice", [&](JsonWriter &json) {
        json.field("version", archiveVersion);
        describeArchived(session.info, FieldWriter{json});
        if (!session.draftAttachments.isEmpty())
            json.field("draft_attachments", RawJson{bodyToJson(UserMessage{session.draftAttachments})});
        json.field("draft", session.draft).key("labels").object([&] {
            for (const EntryId entry : sorted(session.labels.keys()))
                json.field(QByteArray::number(entry), session.labels.value(entry));
        });
        json.key("pins").array([&] {
            for (const EntryId entry : sorted(session.pins.values()))
                json.value(entry);
        });
        if (!session.provenance.origin.isEmpty())
            json.field("log", session.provenance.origin.toHex()).key("log_marks").object([&] {
                for (const quint64 mark : sorted(session.provenance.marks.keys()))
                    json.field(QByteArray::number(mark, 16), session.provenance.marks.value(mark));
            });
    });
}

ArchivedSession headerFrom(logs::Json line, QStringList &misfits) {
    ArchivedSession session{.draft = line["draft"].string()};
    describeArchived(session.info, FieldReader{line, misfits});
    line["labels"].forEachMember([&](std::string_view entry, logs::Json label) {
        session.labels.insert(QByteArrayView(entry).toLongLong(), label.string());
    });
    for (const logs::Json entry : line["pins"])
        session.pins += entry.count();
    session.provenance.origin = QByteArray::fromHex(line["log"].text());
    line["log_marks"].forEachMember([&](std::string_view mark, logs::Json entry) {
        session.provenance.marks.insert(QByteArrayView(mark).toULongLong(nullptr, 16), entry.count());
    });
    if (const logs::Json attached = line["draft_attachments"]; attached.exists()) {
        if (const Result<Body> message = bodyFromJson(attached.serialised()))
            session.draftAttachments = contentOf(Entry{.body = *message});
        else
            misfits += u"draft_attachments"_s;
    }
    return session;
}

QByteArray requestLine(const LedgerRow &row) {
    return lineOfType("request", [&](JsonWriter &json) { describeArchived(row, FieldWriter{json}); });
}

LedgerRow requestFrom(logs::Json line, QStringList &misfits) {
    LedgerRow row;
    describeArchived(row, FieldReader{line, misfits});
    return row;
}

QByteArray spillLine(const Utf8 &text) {
    return lineOfType("spill", [&](JsonWriter &json) { json.field("text", text); });
}

} // namespace coppice
