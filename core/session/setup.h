#pragma once

#include "base/json_writer.h"

#include <QList>

#include <optional>

namespace coppice {

// A model and where it is served. It holds no key, since it is stored and exported.
struct Model {
    QString id;
    QString service; // a row of the table of services, such as "llama.cpp"
    QString baseUrl;
    QString api; // a wire format, such as "openai-completions"
    qint64 contextWindow = 0;
    qint64 maxOutput = 0;
    bool callsTools = true;
    bool seesImages = true;

    bool operator==(const Model &) const = default;
};

// How the model is asked to answer. What is unset is left to the server.
struct Generation {
    QString thinking; // "off", "low", "medium" or "high"
    std::optional<double> temperature;
    std::optional<double> topP;
    bool longCache = false;
    RawJson extra; // an object whose members join every request

    bool operator==(const Generation &) const = default;
};

struct PromptSection {
    QString name;
    Utf8 text;

    bool operator==(const PromptSection &) const = default;
};

struct ToolSpec {
    QString name;
    Utf8 description;
    RawJson schema;

    bool operator==(const ToolSpec &) const = default;
};

// The head of every request. The newest one on a path holds.
struct Setup {
    Model model;
    Generation generation;
    QList<PromptSection> system;
    QList<ToolSpec> tools;
    QString cacheKey; // one for the tree and its forks

    // The sections, with a blank line between them.
    Utf8 systemText() const;

    bool operator==(const Setup &) const = default;
};

} // namespace coppice
