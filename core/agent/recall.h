#pragma once

#include "store/journal.h"

#include <QJsonObject>

// The tool by which the model gets back what was spilled, pruned or summarised. It sees only its own path, and
// nothing that the user left out.
namespace coppice {

ToolSpec recallSpec();
Result<Utf8> recall(const Journal &journal, qint64 pageBytes, const QJsonObject &arguments);

} // namespace coppice
