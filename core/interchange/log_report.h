#pragma once

#include "interchange/logs/log.h"
#include "reports/report.h"

namespace coppice {

struct LogReport {
    Report report;
    QList<logs::Problem> problems;
};

// Reports straight from the logs in and below `paths`, storing nothing.
Result<LogReport> reportOfLogs(const QStringList &paths, const ReportQuery &query, const PriceLookup &prices);

} // namespace coppice
