#pragma once

#include "reports/report.h"
#include "reports/sheet.h"

// A report in words, for the terminal, the page and the window to lay out.
namespace coppice {

struct Figure {
    QString label;
    QString value;
    QString detail;
};

// Such as "coppice · 2027-01-01 to 2027-01-31".
QString scopeOf(const Report &report);
QList<Figure> figuresOf(const Report &report);
// The figures of one sum, a line each.
QString figuresText(const Totals &totals);
// What a reader must know to trust the figures.
QStringList caveatsOf(const Report &report);

// Its rows are those of the report, in order; so are those of the sheet of dearest breaks.
Sheet spendingSheet(const Report &report);
Sheet causesSheet(const Report &report);
Sheet dearestBreaksSheet(const Report &report);

} // namespace coppice
