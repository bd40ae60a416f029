#pragma once

#include "director.h"

namespace coppice::demo {

// Tells on standard output what the engine does, and ends with the cost report.
Result<void> playInTerminal(Director &director);

} // namespace coppice::demo
