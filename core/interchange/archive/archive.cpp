#include "interchange/archive/archive.h"

#include "interchange/archive/archive_lines.h"
#include "interchange/logs/problems.h"
#include "session/entry_json.h"

namespace coppice {
namespace {

Result<Entry> entryOnLine(QByteArrayView line) {
    return entryFromJson(QByteArray::fromRawData(line.data(), line.size()));
}

ArchivedSession sessionOn(logs::Json line, const logs::LineSpan &span, logs::Problems &problems) {
    QStringList misfits;
    ArchivedSession session = headerFrom(line, misfits);
    for (const QString &field : std::as_const(misfits))
        problems.add(span.number, u"Left out a session's \"%1\", which is not valid."_s.arg(field));
    return session;
}

void addRequest(ArchivedSession &session, logs::Json line, const logs::LineSpan &span, logs::Problems &problems) {
    QStringList misfits;
    LedgerRow row = requestFrom(line, misfits);
    if (misfits.isEmpty())
        session.requests += std::move(row);
    else
        problems.add(span.number, u"Skipped a request whose \"%1\" is not valid."_s.arg(misfits.first()));
}

void addEntry(ArchivedSession &session, const logs::LineReader::Line &line, QList<logs::LineSpan> spills,
              logs::Problems &problems) {
    const Result<Entry> entry = entryOnLine(line.text);
    const EntryId previous = session.entries.isEmpty() ? noEntry : session.entries.last().node.id;
    if (!entry || entry->id <= previous) {
        problems.add(line.span.number, entry ? u"Skipped an entry whose id is repeated or out of order."_s
                                             : u"Skipped an entry that is not in Coppice's format."_s);
        return;
    }
    Node node = Node::of(*entry);
    const auto idOfEntry = [](const ArchivedEntry &each) { return each.node.id; };
    if (node.parent != noEntry && !std::ranges::binary_search(session.entries, node.parent, {}, idOfEntry)) {
        problems.add(line.span.number, u"An entry's parent is missing; it now follows the entry before it."_s);
        node.parent = previous;
    }
    session.entries += {node, entry->time, line.span, std::move(spills)};
}

} // namespace

Result<Archive> Archive::open(const QString &path) {
    Result<logs::LineReader> lines = logs::LineReader::open(path);
    if (!lines)
        return failure(lines.error());
    Archive archive(*std::move(lines));
    QList<ArchivedSession> &sessions = archive.m_sessions;
    logs::Problems problems(path);
    QList<logs::LineSpan> spills;
    while (const auto line = archive.m_lines.next()) {
        const logs::Json json = logs::Json::parse(line->text);
        const logs::Json type = json["type"];
        if (type == "coppice" && json["version"].count() > archiveVersion)
            return failure(ErrorCode::BadInput, u"It was exported by a newer Coppice. Update Coppice to import it."_s);
        if (type == "coppice")
            sessions += sessionOn(json, line->span, problems);
        else if (!json.isObject() || sessions.isEmpty())
            problems.addUnreadable(*line);
        else if (type == "request")
            addRequest(sessions.last(), json, line->span, problems);
        else if (type == "spill")
            spills += line->span;
        else if (!type.exists())
            addEntry(sessions.last(), *line, std::exchange(spills, {}), problems);
        else
            problems.addUnknown(line->span, type);
    }
    if (!archive.m_lines.error().isEmpty())
        return failure(ErrorCode::BadInput, u"It could not be read to its end: %1."_s.arg(archive.m_lines.error()));
    archive.m_problems = problems.list();
    return archive;
}

Result<PackedEntry> Archive::pack(const ArchivedEntry &archived) {
    QList<Utf8> spills;
    for (const logs::LineSpan &span : archived.spills)
        spills += logs::Json::parse(m_lines.reread(span))["text"].text();
    return entryOnLine(m_lines.reread(archived.line)).map([&](Entry entry) {
        entry.parent = archived.node.parent;
        return PackedEntry::of(entry, spills);
    });
}

quint64 identityOf(const LedgerRow &row) {
    return row.origin != 0 ? row.origin
                           : logs::hashOf(row.time, row.leaf, row.account.purpose, row.account.model.toUtf8(),
                                          row.totalMs, row.fingerprint.hash, row.usage.prompt(), row.usage.output)
                                 .low;
}

Result<QSet<quint64>> identitiesBooked(const Store &store, SessionId session, qint64 time) {
    QSet<SessionId> busyThen{session};
    Result<void> outcome =
        store.ledger().forEachSpend({time, time + 1}, [&](const Spend &spend) { busyThen += spend.session; });
    QSet<quint64> booked;
    for (const SessionId other : std::as_const(busyThen)) {
        outcome = outcome.and_then([&] { return store.ledger().rows(other); }).map([&](const QList<LedgerRow> &known) {
            for (const LedgerRow &row : known)
                booked += identityOf(row);
        });
    }
    return outcome.map([&] { return booked; });
}

} // namespace coppice
