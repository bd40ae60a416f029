#pragma once

#include "engine/engine.h"

#include <QCommandLineParser>

namespace coppice::cli {

void addYesOption(QCommandLineParser &parser);

// On a server that charges, says what `usage` would cost, and goes on only with --yes or the answer y.
Result<void> agreeToCost(const QCommandLineParser &parser, Engine &engine, const Model &model, const Usage &usage);

} // namespace coppice::cli
