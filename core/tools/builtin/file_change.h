#pragma once

#include "tools/tool.h"

namespace coppice {

// The plan to turn the file at `place` from `before` (nothing, for a new file) into `after`. It fails if the file has
// changed by the time it is carried out, so what is written is what was approved.
ToolPlan planFileChange(const QString &verb, const ToolInput &input, const Place &place,
                        const std::optional<QByteArray> &before, const QByteArray &after);

} // namespace coppice
