#pragma once

#include "reports/requests/inspection.h"

namespace coppice {

// The request's bytes as they were, or would be, sent. Keys travel in headers, so none is in it.
QByteArray bodyOf(const InspectedRequest &inspection);

} // namespace coppice
