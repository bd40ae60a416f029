#pragma once

#include <QByteArrayView>

namespace coppice {

// Markdown repeats a link's address at each reference to it, so a short text can be made to fill the memory. Such a
// text is shown plain.
bool hasEndlessLinks(QByteArrayView markdown);

} // namespace coppice
