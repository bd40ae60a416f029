#include "reports/report_builder.h"

#include "reports/project_names.h"

#include <QDateTime>

namespace coppice {
namespace {

QString labelOf(Purpose purpose) {
    static const std::array labels{u"Turns"_s, u"Summaries"_s, u"Warm-ups"_s, u"Keep-alives"_s, u"Probes"_s};
    return labels.at(static_cast<size_t>(purpose));
}

void sortRows(QList<ReportRow> &rows, qsizetype date) {
    std::ranges::sort(rows, [&](const ReportRow &a, const ReportRow &b) {
        if (date >= 0 && a.key[date] != b.key[date])
            return a.key[date] < b.key[date];
        const auto weight = [](const ReportRow &row) { return std::pair(row.totals.cost(), row.totals.prompt()); };
        return weight(a) != weight(b) ? weight(a) > weight(b) : a.key < b.key;
    });
}

} // namespace

ReportBuilder::ReportBuilder(const ReportQuery &query)
    : m_query(query),
      m_period(query.period()),
      m_byTime(query.dateColumn() >= 0),
      m_bySession(query.by.contains(Dimension::Session)) {}

void ReportBuilder::add(const LedgerRow &row) {
    add(Spend{row.time, row.session, row.account, row.cacheBreak ? std::optional(row.cacheBreak->cause) : std::nullopt,
              Totals::of(row)});
    offerBreak(row);
}

void ReportBuilder::add(const Spend &spend) {
    if (!m_period.contains(spend.time))
        return;
    if (m_lastAccount < 0 || m_accounts.at(m_lastAccount).account != spend.account)
        m_lastAccount = indexOf(spend.account);
    const qsizetype account = m_lastAccount;
    if (!m_accounts[account].wanted)
        return;
    Day &day = dayOf(spend.time);
    day.totals += spend.totals;
    m_cells[{m_byTime ? day.date.toJulianDay() : 0, m_bySession ? spend.session : 0, account}] += spend.totals;
    if (spend.cause)
        m_causes[*spend.cause] += spend.totals;
}

void ReportBuilder::offerBreak(const LedgerRow &row) {
    if (!row.cacheBreak || !m_period.contains(row.time) || !m_query.wants(row.account))
        return;
    const auto weight = [](const LedgerRow &request) {
        return std::tuple(request.breakCost(), request.cacheBreak.value_or(CacheBreak{}).tokens, request.time);
    };
    m_dearest.insert(std::ranges::upper_bound(m_dearest, weight(row), std::greater(), weight), row);
    if (m_dearest.size() > listedBreaks)
        m_dearest.removeLast();
}

Report ReportBuilder::finish() const {
    Report report{.query = m_query, .causes = m_causes};
    for (const KnownAccount &known : m_accounts)
        report.projects += known.account.project;
    report.projects.removeDuplicates();
    report.projects.sort();

    const QHash<QString, QString> names = projectNames(report.projects);
    QHash<QStringList, qsizetype> places;
    for (const auto &[cell, totals] : m_cells.asKeyValueRange()) {
        ReportRow row = rowOf(cell, names);
        const qsizetype place = places.value(row.key, report.rows.size());
        if (place == report.rows.size()) {
            places.insert(row.key, place);
            report.rows += std::move(row);
        }
        report.rows[place].totals += totals;
        report.total += totals;

        const Account &account = m_accounts[cell.account].account;
        if (account.subscription)
            report.subscriptions += totals.cost();
        if (totals.unpricedRequests > 0)
            report.unpricedModels += account.model;
    }
    sortRows(report.rows, m_query.dateColumn());

    for (const auto &[end, day] : m_daysByEnd)
        report.days.insert(day.date, day.totals);
    for (const LedgerRow &row : m_dearest)
        report.dearestBreaks += {row, titleOf(row.session), m_titles.contains(row.session)};
    report.unpricedModels.removeDuplicates();
    report.unpricedModels.sort();
    return report;
}

qsizetype ReportBuilder::indexOf(const Account &account) {
    const size_t hash =
        qHashMulti(0, account.project, account.service, account.model, static_cast<int>(account.purpose));
    for (auto [at, end] = std::as_const(m_accountsByHash).equal_range(hash); at != end; ++at)
        if (m_accounts[*at].account == account)
            return *at;
    m_accountsByHash.insert(hash, m_accounts.size());
    m_accounts += {account, m_query.wants(account)};
    return m_accounts.size() - 1;
}

// Asking the time zone is slow, so it is done once a day.
ReportBuilder::Day &ReportBuilder::dayOf(qint64 time) {
    if (const auto known = m_daysByEnd.upper_bound(time); known != m_daysByEnd.end() && known->second.start <= time)
        return known->second;
    const QDate date = QDateTime::fromMSecsSinceEpoch(time).date();
    const Period day = ReportQuery{.since = date, .until = date}.period();
    return m_daysByEnd.try_emplace(day.until, Day{day.since, date}).first->second;
}

QString ReportBuilder::titleOf(SessionId session) const {
    if (session == 0)
        return u"No session"_s;
    const QString title = m_titles.value(session, u"Deleted session %1"_s.arg(session));
    return title.isEmpty() ? u"Session %1"_s.arg(session) : title;
}

ReportRow ReportBuilder::rowOf(const Cell &cell, const QHash<QString, QString> &projects) const {
    const Account &account = m_accounts[cell.account].account;
    ReportRow row{.session = m_titles.contains(cell.session) ? cell.session : 0};
    const auto put = [&](const QString &key, const QString &label = {}) {
        row.key += key;
        row.labels += !label.isEmpty() ? label : key.isEmpty() ? u"Unknown"_s : key;
    };
    for (const Dimension dimension : m_query.by) {
        switch (dimension) {
        case Dimension::Day:
            put(QDate::fromJulianDay(cell.day).toString(Qt::ISODate));
            break;
        case Dimension::Month:
            put(QDate::fromJulianDay(cell.day).toString(Qt::ISODate).chopped(3));
            break;
        case Dimension::Project:
            put(account.project, projects.value(account.project));
            break;
        case Dimension::Provider:
            put(account.service);
            break;
        case Dimension::Model:
            put(account.model);
            break;
        case Dimension::Session:
            put(QString::number(cell.session), titleOf(cell.session));
            break;
        case Dimension::Purpose:
            put(nameOf(account.purpose), labelOf(account.purpose));
            break;
        }
    }
    return row;
}

} // namespace coppice
