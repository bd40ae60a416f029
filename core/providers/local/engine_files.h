#pragma once

#include "settings/settings.h"

namespace coppice {

// The llama-server to run. The error says how to get one.
Result<QString> engineProgram(const EngineSettings &engine);

// The user's own GGUF file, or else where the download goes.
QString engineModelFile(const Home &home, const EngineSettings &engine);
QString engineModelId(const Home &home, const EngineSettings &engine);
// The id, with the size where a download of the default model lies ahead.
QString engineModelTitle(const Home &home, const EngineSettings &engine);

Result<void> checkModelFile(const QString &path);

} // namespace coppice
