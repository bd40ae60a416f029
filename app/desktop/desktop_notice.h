#pragma once

#include <QString>

namespace coppice {

// Asks the desktop's notification service, if there is one, to show plain text. It does not wait for an answer.
void showDesktopNotice(const QString &title, const QString &body);

} // namespace coppice
