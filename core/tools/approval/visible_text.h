#pragma once

#include <QString>

namespace coppice {

// Spells out, as <U+202E>, each character that could make what the user approves look like something else: terminal
// codes, changes of direction, and those with no width.
QString withNothingHidden(const QString &text);

} // namespace coppice
