#include "reports/report_query.h"

#include "reports/project_names.h"

#include <QDateTime>

namespace coppice {
namespace {

const QStringList dimensionNames{u"day"_s,   u"month"_s,   u"project"_s, u"provider"_s,
                                 u"model"_s, u"session"_s, u"purpose"_s};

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

} // namespace

QString nameOf(Dimension dimension) {
    return dimensionNames.at(static_cast<qsizetype>(dimension));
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

} // namespace coppice
