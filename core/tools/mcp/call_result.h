#pragma once

#include "tools/tool.h"

namespace coppice::mcp {

// The result of a call as a model can take it. It decodes pictures, so call it on a worker.
ToolOutput outputOf(const QJsonObject &result);

Utf8 progressLine(const QJsonObject &progress);

} // namespace coppice::mcp
