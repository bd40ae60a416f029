#pragma once

#include "providers/model_client.h"

namespace coppice::cli {

// Offers the servers on this computer, the built-in engine and the hosted services that have a key, reads the choice
// from standard input, and saves it as the settings' model. It reads no further than its own answers.
Result<void> offerFirstStart(const Home &home, const Settings &settings);

// From now on, tells on standard error when the built-in engine downloads or loads its model.
void showEngineProgress(ModelClient &client);

} // namespace coppice::cli
