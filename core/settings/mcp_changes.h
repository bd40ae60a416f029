#pragma once

#include "settings/settings_file.h"

// What the window and the command line write to the settings file about MCP servers.
namespace coppice {

constexpr qsizetype longestMcpEntries = 1'000'000;

// `pasted` is copied from a server's manual, with or without "mcpServers" and braces around the entries. An entry takes
// the place of one of its name.
Result<QList<SettingChange>> changesToAddMcpServers(const QString &pasted);
QList<SettingChange> changesToRemoveMcpServer(const QString &server, const McpSettings &present);
// `name` is a McpSettings::switchName().
SettingChange changeOfMcpSwitch(const QString &name, bool on);

} // namespace coppice
