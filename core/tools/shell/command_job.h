#pragma once

#include "tools/tool.h"

#include <QProcessEnvironment>

#include <chrono>

namespace coppice {

struct Launch {
    QString program;
    QStringList arguments;
    QString folder;
    QProcessEnvironment environment;
    std::chrono::seconds timeout{};
};

// The user's environment without keys and tokens, and set up so that nothing waits for a terminal.
QProcessEnvironment commandEnvironment();

std::unique_ptr<ToolJob> startCommand(const Launch &launch);

} // namespace coppice
