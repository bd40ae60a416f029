#include "ui/models/settings_editor.h"

#include "base/futures.h"
#include "engine/engine_thread.h"

#include <QDesktopServices>
#include <QDir>

namespace coppice {
namespace {

struct SettingsState {
    Result<void> written;
    Result<void> loaded;
    Settings settings;
    QJsonObject root;
};

SettingsState applyChanges(Engine &engine, const QList<SettingChange> &changes) {
    SettingsState state{.written = changes.isEmpty() ? Result<void>() : changeSettings(engine.home(), changes)};
    state.loaded = engine.reloadSettings();
    state.settings = engine.settings();
    state.root = SettingsFile::read(engine.home()).value_or(SettingsFile()).root;
    return state;
}

} // namespace

SettingsEditor::SettingsEditor(EngineThread &engine, QObject *parent) : QObject(parent), m_engine(engine) {
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { change({}); });
    // For a file that appears: the first one, or the one that an editor writes after moving the old one away.
    QDir().mkpath(engine.home().configFolder);
    m_watcher.addPath(engine.home().configFolder);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().isEmpty() && QFile::exists(file().toLocalFile()))
            change({});
    });
    change({});
}

QJsonValue SettingsEditor::valueAt(const QStringList &path) const {
    QJsonValue value = m_root;
    for (const QString &key : path)
        value = value.toObject().value(key);
    return value.isUndefined() ? m_root.value(path.join(u'.')) : value;
}

QUrl SettingsEditor::file() const {
    return QUrl::fromLocalFile(m_engine.home().settingsFile());
}

void SettingsEditor::change(const QList<SettingChange> &changes, QObject *context, const Done &done) {
    whenReady(m_engine.call([changes](Engine &engine) { return applyChanges(engine, changes); }), this,
              [this, context = QPointer(context), done](const SettingsState &state) {
                  m_settings = state.settings;
                  m_root = state.root;
                  m_fault = state.loaded ? QString() : state.loaded.error().message;
                  // Saving replaces the file, which ends the watch.
                  if (const QString path = file().toLocalFile(); m_watcher.files().isEmpty() && QFile::exists(path))
                      m_watcher.addPath(path);
                  emit changed();
                  if (context)
                      done(state.written);
              });
}

void SettingsEditor::addEntry(const QString &group, const QString &name) {
    if (const QStringList path{group, name.trimmed()}; !path.last().isEmpty() && !valueAt(path).isObject())
        change({{path, QJsonObject()}});
}

void SettingsEditor::removeEntry(const QString &group, const QString &name) {
    QList<SettingChange> changes{{{group, name}, {}}};
    if (group == u"presets" && m_settings.preset == name)
        changes += {{u"preset"_s}, {}};
    change(changes);
}

void SettingsEditor::openFile() {
    const bool exists = QFile::exists(file().toLocalFile());
    change(exists ? QList<SettingChange>() : QList<SettingChange>{{{u"projects"_s}, QJsonObject()}}, this,
           [this](const Result<void> &) { QDesktopServices::openUrl(file()); });
}

void SettingsEditor::refreshCatalogue() {
    m_catalogueNews = tr("Fetching…");
    emit catalogueNewsChanged();
    whenReady(m_engine.call([](Engine &engine) { return engine.models().refreshCatalogue(); }).unwrap(), this,
              [this](const Result<qsizetype> &count) {
                  m_catalogueNews = count ? tr("Up to date, with %1 models.").arg(*count) : count.error().message;
                  emit catalogueNewsChanged();
                  change({});
              });
}

} // namespace coppice
