#pragma once

#include "providers/servers/server.h"
#include "settings/settings_file.h"

// What both shells do with the user's choice of a server, a model and a preset.
namespace coppice {

struct Configuration {
    Model model;
    Generation generation;
    Utf8 systemPrompt; // empty for the default
};

// `preset` may be empty, for none.
Result<Configuration> withPreset(Model model, const Settings &settings, const QString &preset);
// A session stores what its preset set, not the name. This is the preset that explains most of it, if any does.
QString presetBehind(const Configuration &configuration, const Settings &settings);

// Its own name, or one that the settings do not use yet.
QString nameFor(const Server &server, const Settings &settings);

// The server as the settings file holds it, without what its service implies.
SettingChange serverEntry(const QString &name, const Server &server);

// Lists the server, unless it is listed, and makes the model the one for new sessions.
QList<SettingChange> changesToChoose(const Server &server, const QString &modelId, const Settings &settings);

} // namespace coppice
