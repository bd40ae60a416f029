#pragma once

#include "providers/servers/server.h"

namespace coppice {

// A server, with its models or the reason why they are not known.
struct ServerReport {
    Server server;
    QList<Model> models;
    std::optional<Error> error;
    QStringList advice;

    // Such as "Anthropic" or "llama.cpp at 127.0.0.1:8080".
    QString title() const;
};

} // namespace coppice
