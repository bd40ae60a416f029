#include "providers/local/engine_files.h"

#include <QFileInfo>
#include <QStandardPaths>
#include <QUrl>

namespace coppice {

Result<QString> engineProgram(const EngineSettings &engine) {
    if (!engine.program.isEmpty()) {
        if (QString program = QStandardPaths::findExecutable(engine.program); !program.isEmpty())
            return program;
        return failure(ErrorCode::BadSettings, u"engine.program is \"%1\", which is no program."_s.arg(engine.program));
    }
    const QString name = u"llama-server"_s;
    const QString prefix = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/coppice/llama"_s;
    for (const QStringList &folders : {QStringList(), QStringList{prefix + u"/bin"_s}})
        if (QString program = QStandardPaths::findExecutable(name, folders); !program.isEmpty())
            return program;
    return failure(ErrorCode::NotFound, u"llama-server is not installed. Get it with `brew install llama.cpp` or "
                                        u"`conda create -p %1 -c conda-forge llama.cpp`."_s.arg(prefix));
}

QString engineModelFile(const Home &home, const EngineSettings &engine) {
    if (!engine.modelFile.isEmpty())
        return engine.modelFile;
    return home.dataFolder + u"/models/"_s + QUrl(engine.downloadUrl).fileName();
}

QString engineModelId(const Home &home, const EngineSettings &engine) {
    return QFileInfo(engineModelFile(home, engine)).completeBaseName();
}

QString engineModelTitle(const Home &home, const EngineSettings &engine) {
    const bool isDefault = engine.modelFile.isEmpty() && engine.downloadUrl == EngineSettings().downloadUrl;
    const QString id = engineModelId(home, engine);
    return isDefault && !QFile::exists(engineModelFile(home, engine)) ? id + u" (2.5 GB)"_s : id;
}

Result<void> checkModelFile(const QString &path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(ErrorCode::NotFound, u"Cannot read the model %1: %2. Download it or choose another under "
                                            u"Settings, Built-in engine."_s.arg(path, file.errorString()));
    if (file.read(4) != "GGUF")
        return failure(ErrorCode::BadInput, u"%1 is not a model in the GGUF format."_s.arg(path));
    return {};
}

} // namespace coppice
