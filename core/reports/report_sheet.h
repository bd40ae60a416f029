#pragma once

#include "reports/report.h"

// A report in words, for the terminal, the page and the window to lay out.
namespace coppice {

struct Figure {
    QString label;
    QString value;
    QString detail;
};

struct Sheet {
    QString title;
    QStringList headings;
    qsizetype textColumns = 1; // the leading ones; the others hold numbers
    QList<QStringList> rows;
    QStringList total; // empty if a sum makes no sense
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

// In aligned columns, without anything that a terminal would obey.
QString toPlainText(const Sheet &sheet);
// On one line, with control characters as spaces.
QString printable(QString text);
// Such as "1,204,993".
QString groupedCount(qint64 count);

} // namespace coppice
