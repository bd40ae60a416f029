#pragma once

#include "director.h"

namespace coppice::demo {

// Plays in the real window and ends on the Costs page. The window then stays open, unless `closes`.
Result<void> playInWindow(Director &director, bool closes);

} // namespace coppice::demo
