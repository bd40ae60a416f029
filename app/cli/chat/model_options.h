#pragma once

#include "engine/engine.h"
#include "providers/servers/choices.h"

#include <QCommandLineParser>

// The options by which `chat`, `probe` and `trial` name a model and change settings.
namespace coppice::cli {

void addModelOptions(QCommandLineParser &parser);
// --set and --prices, as overrides of the settings.
QStringList overridesFrom(const QCommandLineParser &parser);
bool namesAModel(const QCommandLineParser &parser);

// The model that the options name, complete. What they leave out is taken from `present`, if it is the same model.
Result<Model> modelFrom(const QCommandLineParser &parser, Engine &engine, const Model &present = {});

void addPresetOptions(QCommandLineParser &parser);
// `model` with --preset and --thinking. Without them a stored session stays as `present`, and a new one gets the
// settings' preset.
Result<Configuration> configurationFrom(const QCommandLineParser &parser, const Settings &settings, const Model &model,
                                        const std::optional<Generation> &present = {});

} // namespace coppice::cli
