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
    qint64 mostOutputBytes = qint64{256} << 20; // beyond this, the output is taken to be endless
    std::function<Result<void>()> prepare;
    // What to add for the model when the command has failed with this output.
    std::function<Utf8(const Utf8 &output)> explainFailure;
};

std::unique_ptr<ToolJob> startCommand(const Launch &launch);

} // namespace coppice
