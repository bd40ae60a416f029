#pragma once

#include "interchange/logs/line_reader.h"
#include "store/store.h"

// Coppice's own format. A file holds a session and then its sub-agents, each as a header, its entries and its requests,
// one JSON object a line.
namespace coppice {

constexpr int archiveVersion = 1;

struct ArchivedEntry {
    Node node;
    qint64 time = 0;
    logs::LineSpan line;
    QList<logs::LineSpan> spills;
};

struct ArchivedSession {
    SessionInfo info; // `caller` counts the file's sessions from 1
    QString draft;
    Blocks draftAttachments;
    QHash<EntryId, QString> labels;
    QSet<EntryId> pins;
    Imports::Provenance provenance;
    QList<ArchivedEntry> entries; // by id
    QList<LedgerRow> requests;
};

// A file in that format, read but for the text of its entries.
class Archive {
public:
    static Result<Archive> open(const QString &path);

    const QList<ArchivedSession> &sessions() const { return m_sessions; }
    const QList<logs::Problem> &problems() const { return m_problems; }

    Result<PackedEntry> pack(const ArchivedEntry &archived);

private:
    explicit Archive(logs::LineReader lines) : m_lines(std::move(lines)) {}

    logs::LineReader m_lines;
    QList<ArchivedSession> m_sessions;
    QList<logs::Problem> m_problems;
};

// The same for a request in the store that made it and in any export.
quint64 identityOf(const LedgerRow &row);
// Those of all requests of `session`, and of any session that made one at `time`. Requests outlive their session, so
// the ones in an export may be booked under one that is gone.
Result<QSet<quint64>> identitiesBooked(const Store &store, SessionId session, qint64 time);

} // namespace coppice
