#pragma once

#include "tools/tool.h"

namespace coppice {

Permission leaveToRead(const Place &place, const ToolInput &input);
Permission leaveToChange(const Place &place, const ToolInput &input);

} // namespace coppice
