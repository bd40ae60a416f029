#include "settings/mcp_settings.h"

namespace coppice {

QString McpSettings::switchName(const QString &server, const QString &tool) {
    return tool.isEmpty() ? server : server + u'/' + tool;
}

bool McpSettings::isOn(const QString &server, const QString &tool) const {
    const McpServerSettings entry = servers.value(server);
    return switches.value(switchName(server, tool),
                          tool.isEmpty() ? !entry.disabled : !entry.disabledTools.contains(tool));
}

} // namespace coppice
