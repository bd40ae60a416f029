#pragma once

#include <QString>

namespace coppice {

// Shows why there can be no main window, to someone who has no terminal to read. Returns once they close it.
void showStartFailure(const QString &message);

} // namespace coppice
