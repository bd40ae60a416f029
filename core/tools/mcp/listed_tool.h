#pragma once

#include "net/http_call.h"
#include "session/setup.h"

#include <QJsonArray>
#include <QJsonObject>

namespace coppice::mcp {

struct ListedTool {
    QString name; // as its server calls it
    ToolSpec spec;

    // The arguments that its schema wants repeated in headers.
    HttpHeaders headersFor(const QJsonObject &arguments) const;

    bool operator==(const ListedTool &) const = default;
};

// Cache effect: the same tools give the same bytes, whatever order the server put them or their keys in.
QList<ListedTool> listedTools(const QString &server, const QJsonArray &listing);

} // namespace coppice::mcp
