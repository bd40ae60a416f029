#pragma once

#include "tools/tool.h"

// Cache effect: these tools' specs head every request, so they are constants, and short enough for a 4k window.
namespace coppice {

Tool readTool();
Tool writeTool();
Tool editTool();
Tool bashTool();

} // namespace coppice
