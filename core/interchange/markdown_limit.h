#pragma once

#include <QByteArrayView>

namespace coppice {

// Markdown repeats a link's address at each reference to it, and pads a table's short rows. So a short text can be made
// to fill the memory, and such a text is shown plain.
bool growsWithoutEnd(QByteArrayView markdown);

} // namespace coppice
