#pragma once

#include "store/sessions.h"

#include <QDate>

namespace coppice {

struct SessionRow {
    SessionId id = 0;
    QString title;
    QString heading; // of the group that this row begins, if it begins one
    QString detail;  // what the grouping leaves unsaid: the project, or else the day
    bool pinned = false;

    bool operator==(const SessionRow &) const = default;
};

struct SessionListing {
    bool byProject = false; // or else by date
    bool archived = false;  // lists only those, or else only the others
};

// Pinned sessions, then the groups, each newest first, as `sessions` must be. Sub-agents open from their callers.
QList<SessionRow> sessionRows(const QList<SessionInfo> &sessions, SessionListing listing, QDate today);

QString shownTitle(const QString &title);

} // namespace coppice
