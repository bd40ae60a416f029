#include "ui/sessions/session_rows.h"

#include "ui/workspace/folders.h"

#include <QLocale>

namespace coppice {
namespace {

// Asking the time zone about each of thousands of sessions would be slow, so the last day is remembered.
class Calendar {
public:
    explicit Calendar(QDate today) : m_today(today) {}

    QDate dayOf(qint64 time) {
        if (time < m_start || time >= m_end) {
            m_day = QDateTime::fromMSecsSinceEpoch(time).date();
            m_start = m_day.startOfDay().toMSecsSinceEpoch();
            m_end = m_day.addDays(1).startOfDay().toMSecsSinceEpoch();
        }
        return m_day;
    }

    QString periodOf(qint64 time) {
        if (const QDate day = dayOf(time); std::exchange(m_periodDay, day) != day)
            m_period = nameOfPeriod(day);
        return m_period;
    }

    QString shortDayOf(qint64 time) {
        const QDate day = dayOf(time);
        if (day >= m_today)
            return QObject::tr("Today");
        return QLocale().toString(day, day.year() == m_today.year() ? u"d MMM" : u"MMM yyyy");
    }

private:
    QString nameOfPeriod(QDate day) const {
        const qint64 age = day.daysTo(m_today);
        if (age <= 1)
            return age <= 0 ? QObject::tr("Today") : QObject::tr("Yesterday");
        if (age <= 7)
            return QObject::tr("Last 7 days");
        return QLocale().toString(day, day.year() == m_today.year() ? u"MMMM" : u"MMMM yyyy");
    }

    QDate m_today;
    QDate m_day;
    qint64 m_start = 0;
    qint64 m_end = 0;
    QDate m_periodDay;
    QString m_period;
};

} // namespace

QList<SessionRow> sessionRows(const QList<SessionInfo> &sessions, SessionListing listing, QDate today) {
    Calendar calendar(today);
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
