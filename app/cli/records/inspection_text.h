#pragma once

#include "reports/requests/inspection.h"

namespace coppice::cli {

// A table for each group of parts, then the request's price and its cache break.
QByteArray inspectionAsText(const InspectedRequest &inspection);
QByteArray requestsAsText(const QList<LedgerRow> &requests);

} // namespace coppice::cli
