#pragma once

#include "providers/servers/server.h"

namespace coppice {

// A server, with its models or the reason why they are not known.
struct ServerReport {
    Server server;
    QList<Model> models;
    std::optional<Error> error;
    QStringList advice;
    bool isUnasked = false; // a hosted service that the user has not chosen

    // Such as "Anthropic" or "llama.cpp at 127.0.0.1:8080".
    QString title() const;

    bool operator==(const ServerReport &) const = default;
};

// Such as "200k window, $1 in, $5 out".
QString factsOf(const Model &model, const Settings &settings);

} // namespace coppice
