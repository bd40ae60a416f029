#include "reports/report.h"

#include "reports/report_builder.h"

#include <QDateTime>

namespace coppice {
namespace {

const QStringList dimensionNames{u"day"_s,   u"month"_s,   u"project"_s, u"provider"_s,
                                 u"model"_s, u"session"_s, u"purpose"_s};

} // namespace

QString nameOf(Dimension dimension) {
    return dimensionNames.at(static_cast<qsizetype>(dimension));
}

Result<QList<Dimension>> dimensionsFrom(const QString &names) {
    QList<Dimension> dimensions;
    for (const QString &name : names.split(u',', Qt::SkipEmptyParts)) {
        const qsizetype index = dimensionNames.indexOf(name.trimmed().toLower());
        if (index < 0)
            return failure(ErrorCode::Usage, u"A report cannot go by \"%1\". Choose from %2."_s.arg(
                                                 name.trimmed(), dimensionNames.join(u", ")));
        if (!dimensions.contains(static_cast<Dimension>(index)))
            dimensions += static_cast<Dimension>(index);
    }
    return dimensions;
}

Result<ReportQuery> ReportQuery::parse(const QString &by, const QString &project, const QString &since,
                                       const QString &until) {
    ReportQuery query{.project = project};
    for (const auto &[text, date] : {std::pair{since.trimmed(), &query.since}, {until.trimmed(), &query.until}}) {
        *date = QDate::fromString(QString(text).replace(u'/', u'-'),
                                  text.contains(u'-') || text.contains(u'/') ? u"yyyy-M-d"_s : u"yyyyMMdd"_s);
        if (!text.isEmpty() && !date->isValid())
            return failure(ErrorCode::Usage, u"\"%1\" is no date. Write it as in 2027-01-31."_s.arg(text));
    }
    if (query.since.isValid() && query.until.isValid() && query.since > query.until)
        return failure(ErrorCode::Usage, u"The period ends on %1, before it begins."_s.arg(until));
    return dimensionsFrom(by).map([&](const QList<Dimension> &dimensions) {
        query.by = dimensions;
        return query;
    });
}

Period ReportQuery::period() const {
    Period period;
    if (since.isValid())
        period.since = since.startOfDay().toMSecsSinceEpoch();
    if (until.isValid())
        period.until = until.addDays(1).startOfDay().toMSecsSinceEpoch();
    return period;
}

bool ReportQuery::wants(const Account &account) const {
    return project.isEmpty() || account.project == project || projectName(account.project) == project ||
           account.project.endsWith(u'/' + project);
}

QString projectName(const QString &project) {
    const QString name = project.sliced(std::max(project.lastIndexOf(u'/'), project.lastIndexOf(u'\\')) + 1);
    return project.isEmpty() ? u"No folder"_s : name.isEmpty() ? project : name;
}

QHash<QString, QString> projectNames(const QStringList &projects) {
    const auto endingsOf = [](const QString &project) {
        QStringList endings{projectName(project)};
        for (qsizetype depth = 2; depth <= project.count(u'/'); ++depth)
            endings += project.section(u'/', -depth);
        return endings;
    };
    QHash<QString, int> uses;
    for (const QString &project : projects)
        for (const QString &ending : endingsOf(project))
            ++uses[ending];
    QHash<QString, QString> names;
    for (const QString &project : projects) {
        const QStringList endings = endingsOf(project);
        const auto own = std::ranges::find(endings, 1, [&](const QString &ending) { return uses.value(ending); });
        names.insert(project, own == endings.end() ? project : *own);
    }
    return names;
}

Result<Report> reportOf(const Store &store, const ReportQuery &query) {
    ReportBuilder builder(query);
    const Period period = query.period();
    return store.ledger()
        .forEachSpend(period, [&](const Spend &spend) { builder.add(spend); })
        .and_then([&] {
            return store.ledger().dearestBreaks(
                period, [&](const Account &account) { return query.wants(account); }, ReportBuilder::listedBreaks);
        })
        .and_then([&](const QList<LedgerRow> &dearest) {
            for (const LedgerRow &row : dearest)
                builder.offerBreak(row);
            return store.sessions().list();
        })
        .map([&](const QList<SessionInfo> &sessions) {
            for (const SessionInfo &session : sessions)
                builder.nameSession(session.id, session.title);
            return builder.finish();
        });
}

} // namespace coppice
