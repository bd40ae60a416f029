#include "ui/models/engine_control.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "providers/local/engine_files.h"
#include "providers/local/local_engine.h"

namespace coppice {

EngineControl::EngineControl(EngineThread &engine, SettingsEditor &editor, QObject *parent)
    : QObject(parent), m_engine(engine), m_editor(editor) {
    connect(&editor, &SettingsEditor::changed, this, &EngineControl::changed);
    whenReady(engine.call([](Engine &own) { return &own.models().localEngine(); }), this, [this](LocalEngine *local) {
        connect(local, &LocalEngine::changed, this, &EngineControl::show);
        m_engine.call([local](Engine &) { emit local->changed(local->status()); });
    });
}

double EngineControl::progress() const {
    return m_status.bytesTotal > 0 ? double(m_status.bytesDone) / double(m_status.bytesTotal) : -1;
}

QString EngineControl::modelTitle() const {
    return engineModelTitle(m_engine.home(), m_editor.settings().engine);
}

bool EngineControl::hasModel() const {
    return QFile::exists(engineModelFile(m_engine.home(), m_editor.settings().engine));
}

QString EngineControl::programFault() const {
    const Result<QString> program = engineProgram(m_editor.settings().engine);
    return program ? QString() : program.error().message;
}

void EngineControl::stop() {
    m_engine.call([](Engine &engine) { engine.models().localEngine().stop(); });
}

void EngineControl::show(const EngineStatus &status) {
    m_status = status;
    emit changed();
}

} // namespace coppice
