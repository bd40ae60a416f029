#pragma once

#include "base/result.h"
#include "settings/key_readers.h"
#include "settings/mcp_settings.h"

#include <QJsonObject>

namespace coppice {

// An entry takes the place of an earlier one of its name, whole, so that no key of the one reaches the other's server.
// Other programs read the same entries, and the keys that only they know are passed over.
keys::Reader mcpServersReader(McpSettings &mcp);
keys::Reader mcpSwitchesReader(McpSettings &mcp);

// The checked entries in a text copied from a server's manual, with or without "mcpServers" and braces around them.
Result<QJsonObject> pastedMcpServers(const QString &text);

} // namespace coppice
