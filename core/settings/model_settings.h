#pragma once

#include "base/json_writer.h"
#include "settings/prices.h"

#include <QStringList>

#include <optional>

namespace coppice {

constexpr qint64 smallestWindow = 1024; // tokens

// The keys below "servers.NAME". What is empty comes from the table of services, or from asking the server.
struct ServerSettings {
    QString service; // by default the server's name, if that is a service
    QString baseUrl;
    QString api;
    QString keyVariable;
    bool keychain = false; // the key is in the system keychain

    bool operator==(const ServerSettings &) const = default;
};

// The keys below "models.ID". They outrank the catalogue.
struct ModelSettings {
    std::optional<qint64> contextWindow;
    std::optional<qint64> maxOutput;
    std::optional<bool> callsTools;
    std::optional<bool> seesImages;
    std::optional<Rates> prices;

    bool operator==(const ModelSettings &) const = default;
};

inline QStringList thinkingLevels() {
    return {u"off"_s, u"low"_s, u"medium"_s, u"high"_s};
}

// The keys below "presets.NAME".
struct Preset {
    QString systemPrompt;
    QString thinking;
    std::optional<double> temperature;
    std::optional<double> topP;
    std::optional<qint64> contextWindow; // Ollama loads the model with it
    bool longCache = false;
    RawJson extra;

    bool operator==(const Preset &) const = default;
};

// The keys below "engine": the llama-server that Coppice runs itself.
struct EngineSettings {
    QString program;   // by default found on the PATH
    QString modelFile; // by default the downloaded one
    QString downloadUrl = u"https://huggingface.co/Qwen/Qwen3-4B-GGUF/resolve/main/Qwen3-4B-Q4_K_M.gguf"_s;
    qint64 contextWindow = 16'384;
    QStringList arguments;

    bool operator==(const EngineSettings &) const = default;
};

} // namespace coppice
