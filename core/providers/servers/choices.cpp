#include "providers/servers/choices.h"

#include "providers/services.h"

namespace coppice {

Result<Configuration> withPreset(Model model, const Settings &settings, const QString &preset) {
    if (!preset.isEmpty() && !settings.presets.contains(preset))
        return failure(ErrorCode::NotFound, u"The settings have no preset named \"%1\"."_s.arg(preset));
    const Preset chosen = settings.presets.value(preset);
    if (const std::optional<qint64> window = chosen.contextWindow) {
        model.contextWindow = model.api == api::ollama ? *window : std::min(*window, model.contextWindow);
        model.maxOutput = std::min(model.maxOutput, model.contextWindow / 4);
    }
    return Configuration{std::move(model),
                         {chosen.thinking, chosen.temperature, chosen.topP, chosen.longCache, chosen.extra},
                         chosen.systemPrompt.toUtf8()};
}

QString presetBehind(const Configuration &configuration, const Settings &settings) {
    const auto &[model, generation, systemPrompt] = configuration;
    QString best;
    qsizetype mostSigns = 0;
    for (const QString &name : settings.presets.keys()) {
        Configuration made = withPreset(model, settings, name).value_or(Configuration());
        // The level may have been changed since, and a preset chosen in mid-session sets no prompt.
        const QString level = std::exchange(made.generation.thinking, generation.thinking);
        if (made.generation != generation || made.model.contextWindow != model.contextWindow)
            continue;
        const QList<bool> signs{generation != Generation{.thinking = generation.thinking},
                                !level.isEmpty() && level == generation.thinking,
                                !systemPrompt.isEmpty() && made.systemPrompt == systemPrompt,
                                settings.presets[name].contextWindow == model.contextWindow};
        if (signs.count(true) > mostSigns) {
            mostSigns = signs.count(true);
            best = name;
        }
    }
    return best;
}

QString nameFor(const Server &server, const Settings &settings) {
    if (!server.name.isEmpty())
        return server.name;
    const QString service = serviceNamed(server.service).id;
    const QString stem = service == customService ? QUrl(server.baseUrl).host() : service;
    QString name = stem;
    for (int number = 2; settings.servers.contains(name); ++number)
        name = u"%1-%2"_s.arg(stem).arg(number);
    return name;
}

SettingChange serverEntry(const QString &name, const Server &server) {
    const Service &service = serviceNamed(server.service);
    QJsonObject entry{{"baseUrl", server.baseUrl}};
    if (service.id != customService || serviceNamed(name).id != customService)
        entry["service"] = service.id;
    if (!server.api.isEmpty())
        entry["api"] = server.api;
    if (!server.keyVariable.isEmpty() && server.keyVariable != usualKeyVariable(service, server.baseUrl))
        entry["keyVariable"] = server.keyVariable;
    if (server.keychain)
        entry["keychain"] = true;
    return {{u"servers"_s, name}, entry};
}

QList<SettingChange> changesToChoose(const Server &server, const QString &modelId, const Settings &settings) {
    const QString name = nameFor(server, settings);
    QList<SettingChange> changes{{{u"model"_s}, QString(name + u'/' + modelId)}};
    if (!settings.servers.contains(name) && server.service != managedService)
        changes += serverEntry(name, server);
    return changes;
}

} // namespace coppice
