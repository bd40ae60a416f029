#pragma once

#include "reports/report.h"

namespace coppice {

// The report's HTML page, printed on A4.
QByteArray reportAsPdf(const Report &report);

} // namespace coppice
