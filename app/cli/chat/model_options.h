#pragma once

#include "engine/engine.h"

#include <QCommandLineParser>

// The options by which `chat`, `probe` and `trial` name a model and change settings.
namespace coppice::cli {

void addModelOptions(QCommandLineParser &parser);
// --set and --prices, as overrides of the settings.
QStringList overridesFrom(const QCommandLineParser &parser);
bool namesAModel(const QCommandLineParser &parser);

// The model that the options name, complete. What they leave out is taken from `present`, if it is the same model.
Result<Model> modelFrom(const QCommandLineParser &parser, Engine &engine, const Model &present = {});

} // namespace coppice::cli
