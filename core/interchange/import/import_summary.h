#pragma once

#include "costs/totals.h"
#include "interchange/logs/log.h"

namespace coppice {

// What an import did to one session.
struct ImportedTree {
    SessionId session = 0;
    bool isNew = false;
    bool isDeleted = false; // by the user, and so left alone
    qint64 addedEntries = 0;
    qint64 addedRequests = 0;
};

struct ImportSummary {
    qint64 files = 0;
    qint64 unchangedFiles = 0;
    qint64 foreignFiles = 0; // that could not be read as a log
    qint64 deletedSessions = 0;
    qint64 entries = 0;
    qint64 requests = 0;
    Totals spent; // in the new sessions
    QList<SessionId> newSessions;
    QList<SessionId> grownSessions;
    QList<logs::Problem> problems;
    bool cancelled = false;

    void add(const ImportedTree &tree);

    bool foundLogs() const { return files > foreignFiles; }
    // Such as "Imported 3 new sessions, with 410 entries and 96 requests.", then what they cost.
    QString toString() const;
};

} // namespace coppice
