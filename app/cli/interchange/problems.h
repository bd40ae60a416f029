#pragma once

#include "interchange/logs/log.h"
#include "reports/report_sheet.h"

#include <cstdio>

namespace coppice::cli {

// On standard error, so that what a script reads stays clean.
inline void warnOf(const QList<logs::Problem> &problems) {
    constexpr qsizetype mostShown = 30;
    for (const logs::Problem &problem : problems.mid(0, mostShown))
        std::fprintf(stderr, "%s\n", qUtf8Printable(printable(problem.toString())));
    if (problems.size() > mostShown)
        std::fprintf(stderr, "And %lld more. \"coppice-cli import --json\" lists all that an import meets.\n",
                     problems.size() - mostShown);
}

} // namespace coppice::cli
