#pragma once

#include "settings/key_readers.h"
#include "settings/mcp_settings.h"

namespace coppice {

// An entry takes the place of an earlier one of its name, whole, so that no key of the one reaches the other's server.
// Other programs read the same entries, and the keys that only they know are passed over.
keys::Reader mcpServersReader(McpSettings &mcp);
keys::Reader mcpSwitchesReader(McpSettings &mcp);

} // namespace coppice
