#pragma once

#include "base/text.h"

#include <QStringList>

namespace coppice {

// A table of words and figures.
struct Sheet {
    QString title;
    QStringList headings;
    qsizetype textColumns = 1; // the leading ones; the others hold numbers
    QList<QStringList> rows;
    QStringList total; // empty if a sum makes no sense
};

// In aligned columns, without anything that a terminal would obey.
QString toPlainText(const Sheet &sheet);
// On one line, with control characters as spaces.
QString printable(QString text);
// Such as "1,204,993".
QString groupedCount(qint64 count);

} // namespace coppice
