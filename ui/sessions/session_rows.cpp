#include "ui/sessions/session_rows.h"

#include "store/ledger.h"
#include "ui/workspace/folders.h"

#include <QLocale>

namespace coppice {
namespace {

// Asking the time zone about each of thousands of sessions would be slow, so the span of the last name is remembered.
class Calendar {
public:
    explicit Calendar(QDate today) : m_today(today) {}

    QString periodOf(qint64 time) {
        if (m_span.contains(time))
            return m_name;
        const QDate day = QDateTime::fromMSecsSinceEpoch(time).date();
        const qint64 age = day.daysTo(m_today);
        if (age <= 1)
            return name(day, day.addDays(1), age <= 0 ? QObject::tr("Today") : QObject::tr("Yesterday"));
        if (age <= 7)
            return name(m_today.addDays(-7), m_today.addDays(-1), QObject::tr("Last 7 days"));
        return name(monthOf(day), std::min(monthOf(day).addMonths(1), m_today.addDays(-7)),
                    QLocale().toString(day, day.year() == m_today.year() ? u"MMMM" : u"MMMM yyyy"));
    }

    QString shortDayOf(qint64 time) {
        if (m_span.contains(time))
            return m_name;
        const QDate day = QDateTime::fromMSecsSinceEpoch(time).date();
        if (day.year() < m_today.year())
            return name(monthOf(day), monthOf(day).addMonths(1), QLocale().toString(day, u"MMM yyyy"));
        return name(day, day.addDays(1), day >= m_today ? QObject::tr("Today") : QLocale().toString(day, u"d MMM"));
    }

private:
    static QDate monthOf(QDate day) { return day.addDays(1 - day.day()); }

    QString name(QDate first, QDate end, const QString &text) {
        m_span = {first.startOfDay().toMSecsSinceEpoch(), end.startOfDay().toMSecsSinceEpoch()};
        return m_name = text;
    }

    QDate m_today;
    Period m_span{0, 0};
    QString m_name;
};

} // namespace

QList<SessionRow> sessionRows(const QList<SessionInfo> &sessions, SessionListing listing, QDate today) {
    Calendar calendar(today); // a listing asks it only one of its two questions
    const QString pinnedHeading = QObject::tr("Pinned");
    QList<QList<SessionRow>> groups(1); // the first is for pinned sessions
    QHash<QString, qsizetype> groupByKey;
    for (const SessionInfo &session : sessions) {
        if (session.archived != listing.archived || session.caller != 0)
            continue;
        const QString project = Folders::nameOf(session.project);
        QString heading = pinnedHeading;
        qsizetype group = 0;
        if (!session.pinned) {
            const QString key = listing.byProject ? session.project : calendar.periodOf(session.updatedAt);
            heading = !listing.byProject ? key : project.isEmpty() ? QObject::tr("No folder") : project;
            group = groupByKey[key] = groupByKey.value(key, groups.size());
            groups.resize(std::max(groups.size(), group + 1));
        }
        groups[group] += SessionRow{.id = session.id,
                                    .title = shownTitle(session.title),
                                    .heading = groups[group].isEmpty() ? heading : QString(),
                                    .detail = listing.byProject ? calendar.shortDayOf(session.updatedAt) : project,
                                    .pinned = session.pinned};
    }
    QList<SessionRow> rows;
    for (const QList<SessionRow> &group : std::as_const(groups))
        rows += group;
    return rows;
}

QString shownTitle(const QString &title) {
    return title.isEmpty() ? QObject::tr("Untitled") : title.simplified();
}

} // namespace coppice
