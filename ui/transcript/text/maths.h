#pragma once

#include "base/text.h"

#include <QList>

namespace coppice {

struct Formula {
    qsizetype start = 0;
    qsizetype end = 0;
    bool display = false;
};

// The TeX in Markdown, delimiters included: $…$, $$…$$, \(…\) and \[…\]. Prices and shell variables are not TeX.
QList<Formula> formulasIn(const Utf8 &markdown);

} // namespace coppice
