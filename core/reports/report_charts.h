#pragma once

#include "reports/report.h"

// The charts of a report as values, for the page and the window to draw.
namespace coppice {

struct ChartBar {
    QString label;
    double base = 0; // the first series
    double top = 0;  // the second, stacked on it
    QString detail;
};

struct Chart {
    QString title;
    QString baseName;
    QString topName;
    QList<ChartBar> bars;
    double ceiling = 0; // a round number that no bar passes
    QString ceilingText;
    QString middleText;
};

// Money, if any was spent, and prompt tokens: by day, or by month for a long period. Quiet days have empty bars.
QList<Chart> chartsOf(const Report &report);

} // namespace coppice
