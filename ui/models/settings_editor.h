#pragma once

#include "settings/settings_file.h"

#include <QFileSystemWatcher>
#include <QUrl>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

class EngineThread;

// The settings file as the window edits it. Changes, and edits made outside, take effect at once.
class SettingsEditor : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Shared through Models")
    Q_PROPERTY(QUrl file READ file CONSTANT)
    // Why the file cannot be used; the settings from before then stay in force.
    Q_PROPERTY(QString fault READ fault NOTIFY changed)
    Q_PROPERTY(QStringList presets READ presets NOTIFY changed)
    Q_PROPERTY(QStringList tunedModels READ tunedModels NOTIFY changed)
    Q_PROPERTY(QString catalogueNews READ catalogueNews NOTIFY catalogueNewsChanged)

public:
    using Done = std::function<void(const Result<void> &)>;

    SettingsEditor(EngineThread &engine, QObject *parent);

    const Settings &settings() const { return m_settings; }
    const QJsonObject &root() const { return m_root; }
    QJsonValue valueAt(const QStringList &path) const;
    QUrl file() const;
    QString fault() const { return m_fault; }
    QStringList presets() const { return m_settings.presets.keys(); }
    QStringList tunedModels() const { return m_settings.models.keys(); }
    QString catalogueNews() const { return m_catalogueNews; }

    // `done` is called after `changed`, unless `context` dies first.
    void change(const QList<SettingChange> &changes, QObject *context = nullptr, const Done &done = {});
    Q_INVOKABLE void addEntry(const QString &group, const QString &name);
    Q_INVOKABLE void removeEntry(const QString &group, const QString &name);
    // Creates the file if there is none, and hands it to the desktop's editor.
    Q_INVOKABLE void openFile();
    Q_INVOKABLE void refreshCatalogue();

signals:
    void changed();
    void catalogueNewsChanged();

private:
    EngineThread &m_engine;
    QFileSystemWatcher m_watcher{this};
    Settings m_settings;
    QJsonObject m_root;
    QString m_fault;
    QString m_catalogueNews;
};

} // namespace coppice
