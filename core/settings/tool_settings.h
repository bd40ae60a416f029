#pragma once

#include <QStringList>

namespace coppice {

// The keys below "tools". A path may start with "~/", or be relative to the session's folder.
struct ToolSettings {
    bool sandbox = true;
    bool network = false;
    QString bubblewrap; // in place of the system's
    QStringList writable;
    QStringList readable;
    QStringList hidden;
    QStringList passVariables; // although their names look like those of secrets
    qint64 timeoutSeconds = 120;
    qint64 instructionBytes = 32'768; // less in a small window
};

} // namespace coppice
