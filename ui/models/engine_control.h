#pragma once

#include "providers/local/engine_status.h"
#include "ui/models/settings_editor.h"

namespace coppice {

// The built-in engine, for the window.
class EngineControl : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Shared through Models")
    Q_PROPERTY(QString status READ status NOTIFY changed)
    Q_PROPERTY(bool busy READ isBusy NOTIFY changed)
    Q_PROPERTY(bool running READ isRunning NOTIFY changed)
    Q_PROPERTY(bool failed READ hasFailed NOTIFY changed)
    // Of the download, from 0 to 1; otherwise -1.
    Q_PROPERTY(double progress READ progress NOTIFY changed)
    Q_PROPERTY(QString modelTitle READ modelTitle NOTIFY changed)
    Q_PROPERTY(bool hasModel READ hasModel NOTIFY changed)
    // How to get llama-server, if it is missing.
    Q_PROPERTY(QString programFault READ programFault NOTIFY changed)

public:
    EngineControl(EngineThread &engine, SettingsEditor &editor, QObject *parent);

    QString status() const { return m_status.text(); }
    bool isBusy() const { return m_status.isBusy(); }
    bool isRunning() const { return m_status.stage == EngineStatus::Stage::Ready; }
    bool hasFailed() const { return m_status.stage == EngineStatus::Stage::Failed; }
    double progress() const;
    QString modelTitle() const;
    bool hasModel() const;
    QString programFault() const;

    Q_INVOKABLE void stop();

signals:
    void changed();

private:
    void show(const EngineStatus &status);

    EngineThread &m_engine;
    SettingsEditor &m_editor;
    EngineStatus m_status;
};

} // namespace coppice
