#pragma once

#include "settings/mcp_settings.h"
#include "tools/work_folder.h"

#include <QJsonArray>

namespace coppice::mcp {

// What a server listed last, on disk: its tools are known at once, and stay the same while it is slow or down.
class ToolMemory {
public:
    ToolMemory(const QString &name, const McpServerSettings &server, const WorkFolder &folder);

    QJsonArray read() const;
    void write(const QJsonArray &listing) const;

private:
    QString m_file;
};

} // namespace coppice::mcp
