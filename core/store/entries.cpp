#include "store/entries.h"

#include "session/entry_json.h"
#include "store/blobs.h"
#include "store/search_index.h"
#include "store/sessions.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace coppice {
namespace {

constexpr qsizetype previewCharacters = 120;

Utf8 previewOf(const ToolCall &call) {
    const QJsonObject arguments = QJsonDocument::fromJson(call.arguments).object();
    for (const char *name : {"command", "cmd", "path", "file_path", "query", "pattern", "url", "description"})
        if (const QJsonValue value = arguments[QLatin1StringView(name)]; value.isString())
            return (call.tool + u' ' + value.toString()).toUtf8();
    return call.tool.toUtf8() + ' ' + call.arguments;
}

QString previewOf(const Entry &entry) {
    const Blocks &blocks = contentOf(entry);
    Utf8 text = textOf(blocks).trimmed();
    if (const auto *result = entry.as<ToolResult>())
        text = result->tool.toUtf8() + ": " + text;
    if (text.isEmpty())
        for (const ToolCall &call : blocksOf<ToolCall>(blocks))
            text += (text.isEmpty() ? "" : ", ") + previewOf(call);
    if (text.isEmpty())
        text = blocksOf<Image>(blocks).isEmpty() ? plainTextOf(entry) : "Image";
    return excerptOf(text, previewCharacters);
}

void checkPlace(Database &database, SessionId session, const Node &node, EntryId lastEntry) {
    if (node.id > highestEntry)
        refuse(ErrorCode::BadInput, u"A session holds %1 entries at most. Go on in a new one."_s.arg(highestEntry));
    if (node.id <= lastEntry)
        refuse(ErrorCode::Locked, u"Session %1 has changed in another window. Open it again."_s.arg(session));
    if (node.parent != noEntry &&
        (node.parent < 0 || node.parent >= node.id ||
         !database.first("SELECT key FROM entries WHERE key = ? AND deleted_at IS NULL", keyOf(session, node.parent))))
        refuse(ErrorCode::NotFound, u"Session %1 has no entry %2 to go on from."_s.arg(session).arg(node.parent));
}

Entry entryOf(Database &database, SessionId session, EntryId id) {
    if (id <= 0 || id > highestEntry)
        refuse(ErrorCode::NotFound, u"Session %1 has no entry %2."_s.arg(session).arg(id));
    return entryAt(database, keyOf(session, id));
}

} // namespace

PackedEntry PackedEntry::of(const Entry &entry, const QList<Utf8> &spilled) {
    PackedEntry packed{.node = Node::of(entry), .time = entry.time, .body = PackedBlob::of(bodyToJson(entry.body))};
    QHash<Hash, Utf8> wholes;
    for (const Utf8 &text : spilled) {
        packed.spills += PackedBlob::of(text);
        wholes.insert(packed.spills.last().hash, text);
    }
    packed.terms = indexTermsOf(searchableTextOf(entry, [&](const Spill &spill) { return wholes.value(spill.blob); }));
    return packed;
}

Result<void> Entries::append(SessionId session, const Entry &entry, const QList<Utf8> &spilled) {
    return append(session, {PackedEntry::of(entry, spilled)});
}

Result<void> Entries::append(SessionId session, const QList<PackedEntry> &entries) {
    if (entries.isEmpty())
        return {};
    return m_database.write([&] {
        SessionInfo info = valueOf(Sessions(m_database).find(session));
        for (const auto &[node, time, body, spills, terms] : entries) {
            checkPlace(m_database, session, node, info.lastEntry);
            const qint64 key = keyOf(session, node.id);
            m_database.run(
                "INSERT INTO entries (key, parent, kind, marks, bytes, time, body) VALUES (?, ?, ?, ?, ?, ?, ?)", key,
                node.parent, node.kind, node.marks.toInt(), node.bytes, time, putBlob(m_database, body));
            for (const PackedBlob &spill : spills)
                m_database.run("INSERT OR IGNORE INTO spills VALUES (?, ?)", key, putBlob(m_database, spill));
            info.lastEntry = node.id;
            info.updatedAt = std::max(info.updatedAt, time);
        }
        m_database.run("UPDATE sessions SET leaf = ?1, last_entry = ?1, updated_at = ?2 WHERE id = ?3", info.lastEntry,
                       info.updatedAt, session);
        // Last and together: other statements in between would make FTS5 write out a segment each time.
        m_database.beforeCommit([&database = m_database, session, entries] {
            for (const PackedEntry &entry : entries)
                addToIndex(database, keyOf(session, entry.node.id), entry.terms);
        });
    });
}

Result<Tree> Entries::tree(SessionId session) const {
    return m_database.read([&] {
        valueOf(Sessions(m_database).find(session));
        Query rows = m_database.query("SELECT key, parent, bytes, marks << 8 | kind FROM entries "
                                      "WHERE key BETWEEN ? AND ? AND deleted_at IS NULL ORDER BY key",
                                      keyOf(session, 1), keyOf(session, highestEntry));
        QList<Node> nodes;
        while (rows.next()) {
            Node node{.id = entryOfKey(rows.take()), .parent = rows.take(), .bytes = rows.take()};
            const auto marksAndKind = rows.take<uint>();
            node.kind = static_cast<Kind>(marksAndKind & 0xFFU);
            node.marks = Node::Marks::fromInt(marksAndKind >> 8U);
            nodes += node;
        }
        return Tree(std::move(nodes));
    });
}

Result<QList<EntryPtr>> Entries::load(SessionId session, const QList<EntryId> &ids) const {
    return m_database.read([&] {
        QList<EntryPtr> entries;
        entries.reserve(ids.size());
        for (const EntryId id : ids)
            entries += std::make_shared<const Entry>(entryOf(m_database, session, id));
        return entries;
    });
}

Result<QStringList> Entries::previews(SessionId session, const QList<EntryId> &ids) const {
    return m_database.read([&] {
        QStringList lines;
        for (const EntryId id : ids)
            lines += previewOf(entryOf(m_database, session, id));
        return lines;
    });
}

Result<Utf8> Entries::spilled(const Spill &spill) const {
    return m_database.read([&] { return getBlob(m_database, spill.blob); });
}

Result<Utf8> Entries::wholeText(const Entry &entry) const {
    if (!Node::of(entry).marks.testFlag(Node::Spilled))
        return plainTextOf(entry);
    return m_database.read([&] {
        QByteArrayList texts;
        for (const Text &text : blocksOf<Text>(contentOf(entry)))
            texts += text.spill ? getBlob(m_database, text.spill->blob) : text.text;
        return texts.join("\n\n");
    });
}

} // namespace coppice
