#pragma once

#include "base/result.h"
#include "settings/catalogue.h"
#include "settings/context_settings.h"
#include "settings/home.h"
#include "settings/mcp_settings.h"
#include "settings/model_settings.h"
#include "settings/tool_settings.h"

#include <QMap>
#include <QStringList>

#include <memory>

namespace coppice {

enum class ApprovalMode : quint8 { Ask, Edits, All };

// A new setting is a field here and a line in settings_keys.cpp.
struct Settings {
    ContextSettings context;
    ApprovalMode approve = ApprovalMode::Ask;
    McpSettings mcp;
    ToolSettings tools;

    QString model;  // for new sessions, as SERVER/ID
    QString preset; // for new sessions
    QMap<QString, ServerSettings> servers;
    QMap<QString, ModelSettings> models; // by id
    QMap<QString, Preset> presets;
    EngineSettings engine;
    double timeoutSeconds = 600; // of silence from a server

    std::optional<Rates> prices; // of every model
    QString catalogueUrl =
        u"https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json"_s;
    Catalogue catalogue;
    std::optional<double> sessionCap; // dollars
    std::optional<double> dailyCap;
    bool allowUnpriced = false;

    // By folder: these settings with that project's overrides.
    QMap<QString, std::shared_ptr<const Settings>> projects;
    // The command line's KEY=VALUEs, which outrank every file.
    QStringList overrides;

    // What holds in `folder`: the settings of the innermost project around it, or else these.
    Settings forFolder(const QString &folder) const;
    // The user's prices, else the catalogue's; nothing if the model is unpriced. A local service charges nothing.
    // Any thread may ask, and `service` may be empty.
    std::optional<Prices> pricesOf(const QString &service, const QString &modelId) const;
    // The environment variables that the user named as holding keys. No tool may see them.
    QStringList keyVariables() const;
};

// The settings file, then each KEY=VALUE of `overrides`, such as "context.thresholdPercent=50".
Result<Settings> loadSettings(const Home &home, const QStringList &overrides = {});

} // namespace coppice
