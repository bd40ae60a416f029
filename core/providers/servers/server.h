#pragma once

#include "providers/services.h"
#include "settings/settings.h"

namespace coppice {

// A server as the settings and the table of services describe it.
struct Server {
    QString name;    // the SERVER of SERVER/ID; empty if the settings do not list it
    QString service; // empty until it has been asked
    QString baseUrl;
    QString api;
    QString keyVariable;
    bool keychain = false;

    // Stands for it where a model is wanted, with the service's wire format unless it has its own.
    Model model() const;

    bool operator==(const Server &) const = default;
};

// An address as people type or paste it, as the base URL that it most likely means.
Result<QString> baseUrlFrom(const QString &typed);

Result<Server> serverFrom(const QString &name, const ServerSettings &settings);
// One of the settings, or else a service at its usual address.
Result<Server> serverNamed(const Settings &settings, const QString &name);
// The one of the settings at that address, if there is one.
Server serverAt(const Settings &settings, const QString &baseUrl);
// Likewise for a complete model, whose own service and wire format hold.
Server serverOf(const Settings &settings, const Model &model);
// That of the settings' model, or else the only one.
Result<Server> usualServer(const Settings &settings);

// Where to look for servers on this computer: $COPPICE_LOCAL_SERVERS, with commas between, or else the usual ports.
QStringList localAddresses();

} // namespace coppice
