#include "../interchange/problems.h"
#include "records.h"

#include "interchange/log_report.h"
#include "reports/report_formats.h"
#include "settings/settings.h"
#include "store/project.h"

#include <QDir>

namespace coppice::cli {
namespace {

Result<ReportQuery> reportQueryFrom(const QCommandLineParser &parser) {
    QString project = parser.value(u"project"_s);
    if (project == u"." || project == u".." || (project.contains(u'/') && QFileInfo(project).isDir()))
        project = projectOf(QFileInfo(project).absoluteFilePath());
    return ReportQuery::parse(parser.values(u"by"_s).join(u','), QDir::cleanPath(project), parser.value(u"since"_s),
                              parser.value(u"until"_s));
}

Result<Report> reportFromStore(const ReportQuery &query, const Settings &settings) {
    return openStore().and_then([&](const Store &store) {
        // A store that cannot be written is still worth a report.
        (void)store.ledger().priceUnpriced(settings);
        return reportOf(store, query);
    });
}

Result<Report> reportFromLogs(const QStringList &paths, const ReportQuery &query, const Settings &settings) {
    return reportOfLogs(paths, query, std::bind_front(&Settings::pricesOf, &settings)).map([](const LogReport &read) {
        warnOf(read.problems);
        return read.report;
    });
}

void describeReport(QCommandLineParser &parser) {
    parser.addOptions({{u"by"_s, u"Any of day (the default), month, project, provider, model, session and purpose."_s,
                        u"LIST"_s, u"day"_s},
                       {u"project"_s, u"Only this project: its folder, or its name in a report."_s, u"NAME"_s},
                       {u"since"_s, u"From this day on, in your time zone."_s, u"DATE"_s},
                       {u"until"_s, u"Up to and with this day."_s, u"DATE"_s},
                       {u"format"_s, u"table (the default), json, csv or html."_s, u"FORMAT"_s, u"table"_s}});
    parser.addOption(
        {u"logs"_s,
         u"Report on the logs of pi, Claude Code or Codex in this file or folder, storing nothing. It may be repeated."_s,
         u"PATH"_s});
    addJsonOption(parser);
}

Result<void> runReport(const QCommandLineParser &parser) {
    const QHash<QString, QByteArray (*)(const Report &)> formats{
        {u"table"_s, reportAsTable}, {u"json"_s, reportAsJson}, {u"csv"_s, reportAsCsv}, {u"html"_s, reportAsHtml}};
    const QString format = wantsJson(parser) ? u"json"_s : parser.value(u"format"_s).toLower();
    if (!formats.contains(format))
        return failure(ErrorCode::Usage, u"--format takes table, json, csv or html, not \"%1\"."_s.arg(format));
    const Result<ReportQuery> query = reportQueryFrom(parser);
    if (!query)
        return failure(query.error());
    return loadSettings(Home::fromEnvironment())
        .and_then([&](const Settings &settings) {
            const QStringList logs = parser.values(u"logs"_s);
            return logs.isEmpty() ? reportFromStore(*query, settings) : reportFromLogs(logs, *query, settings);
        })
        .map(formats.value(format))
        .map(print);
}

const Registration reportCommand({u"report"_s, u"Show what was spent, saved and lost to cache breaks."_s,
                                  describeReport, runReport});

} // namespace
} // namespace coppice::cli
