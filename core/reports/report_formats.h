#pragma once

#include "reports/report.h"

namespace coppice {

QByteArray reportAsTable(const Report &report);
QByteArray reportAsJson(const Report &report);
// RFC 4180, with a byte-order mark so that spreadsheets take it for UTF-8.
QByteArray reportAsCsv(const Report &report);
// One page that loads nothing and runs nothing. It keeps to the HTML that QTextDocument can print.
QByteArray reportAsHtml(const Report &report);

} // namespace coppice
