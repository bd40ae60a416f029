#pragma once

#include <QMap>
#include <QStringList>

namespace coppice {

// One entry of "mcpServers". Its texts may hold ${VARIABLE}s, which are filled in only when the server starts.
struct McpServerSettings {
    enum class Transport : quint8 { Stdio, Http, Sse };

    Transport transport = Transport::Stdio;
    QString command;
    QStringList arguments;
    QMap<QString, QString> environment;
    QString workingFolder;
    QString url;
    QMap<QString, QString> headers;
    double timeoutSeconds = 300; // of silence during a call
    bool disabled = false;
    QStringList disabledTools;

    bool operator==(const McpServerSettings &) const = default;
};

struct McpSettings {
    QMap<QString, McpServerSettings> servers;
    // The user's own word, by switchName(). It stands apart from the servers, which may come from a folder's file.
    QMap<QString, bool> switches;

    // Without a `tool`, these are about the whole server.
    static QString switchName(const QString &server, const QString &tool = {});
    bool isOn(const QString &server, const QString &tool = {}) const;
};

} // namespace coppice
