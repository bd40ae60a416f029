#include "ui/models/model_selector.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "providers/local/engine_files.h"
#include "providers/local/local_engine.h"

namespace coppice {

ModelSelector::ModelSelector(ServerList &servers, Deliver deliver, QObject *parent)
    : QObject(parent), m_servers(servers), m_deliver(std::move(deliver)) {
    connect(&servers.editor(), &SettingsEditor::changed, this, &ModelSelector::changed);
}

QString ModelSelector::preset() const {
    return m_preset ? *m_preset : presetBehind(m_current, m_servers.editor().settings());
}

void ModelSelector::follow(const Configuration &current) {
    if (current.model != m_current.model || current.generation != m_current.generation)
        m_preset.reset();
    if (current.model != m_current.model) {
        m_plainModel = current.model;
        m_picked = true;
    }
    m_current = current;
    emit changed();
}

void ModelSelector::restore(const QString &folder) {
    m_restoring = m_restoring || (m_restored.isEmpty() && !m_picked);
    emit changed();
    m_servers.editor().change({}, this, [this, folder](const Result<void> &) {
        const Settings settings = m_servers.editor().settings().forFolder(folder);
        const QString wanted = settings.model + u'\n' + settings.preset;
        const QJsonObject file = m_servers.editor().root();
        if (std::exchange(m_knownFile, file) != file && !(m_picked && m_busy)) {
            m_picked = false;
            m_restored.clear();
        }
        if (m_picked || std::exchange(m_restored, wanted) == wanted)
            return;
        m_preset = settings.preset;
        if (settings.model.isEmpty())
            fail({ErrorCode::Cancelled});
        else
            complete({.id = settings.model}, [this](const Model &model) { apply(model, true); });
    });
}

void ModelSelector::pick(const Server &server, const QString &modelId, bool once) {
    m_picked = true;
    complete({modelId, server.service, server.baseUrl}, [this, server, once](const Model &model) {
        apply(model, m_current.model.id.isEmpty());
        if (once)
            return;
        SettingsEditor &editor = m_servers.editor();
        const Server listed = serverAt(editor.settings(), server.baseUrl);
        editor.change(changesToChoose(listed.name.isEmpty() ? server : listed, model.id, editor.settings()), this,
                      [this](const Result<void> &) { m_knownFile = m_servers.editor().root(); });
    });
}

void ModelSelector::useEngine() {
    m_picked = true;
    const auto download = [](Engine &engine) { return engine.models().localEngine().download(); };
    whenReady(m_servers.engine().call(download).unwrap(), this, [this, round = begin()](const Result<void> &present) {
        if (round != m_round)
            return;
        if (present)
            pick(serverAt({}, managedBaseUrl), {});
        else
            fail(present.error());
    });
}

void ModelSelector::useFile(const QUrl &file) {
    if (const Result<void> usable = checkModelFile(file.toLocalFile()); !usable) {
        fail(usable.error());
        return;
    }
    m_servers.editor().change({{{u"engine"_s, u"modelFile"_s}, file.toLocalFile()}}, this,
                              [this](const Result<void> &saved) {
                                  if (saved)
                                      useEngine();
                                  else
                                      fail(saved.error());
                              });
}

void ModelSelector::useThinking(const QString &level) {
    m_preset = preset();
    Configuration next = m_current;
    next.generation.thinking = level;
    deliver(next);
}

void ModelSelector::usePreset(const QString &name) {
    m_preset = name;
    apply(m_plainModel, true);
}

void ModelSelector::complete(const Model &wanted, const std::function<void(const Model &)> &use) {
    const auto ask = [wanted](Engine &engine) { return engine.models().complete(wanted); };
    whenReady(m_servers.engine().call(ask).unwrap(), this, [this, use, round = begin()](const Result<Model> &model) {
        if (round != m_round)
            return;
        if (!model) {
            fail(model.error());
            return;
        }
        m_busy = m_restoring = false;
        use(*model);
    });
}

// A new model keeps the thinking level and the sampling, and a new preset replaces them.
void ModelSelector::apply(const Model &model, bool withItsPreset) {
    m_plainModel = model;
    const Settings &settings = m_servers.editor().settings();
    m_preset = preset();
    Configuration next = withPreset(model, settings, *m_preset).value_or(Configuration{model});
    if (!withItsPreset)
        next.generation = m_current.generation;
    deliver(next);
}

void ModelSelector::deliver(const Configuration &configuration) {
    m_current = configuration;
    if (!modelName().isEmpty())
        m_deliver(configuration);
    emit changed();
}

void ModelSelector::fail(const Error &error) {
    m_busy = m_restoring = false;
    m_error = error.code == ErrorCode::Cancelled ? QString() : error.message;
    emit changed();
}

// What was begun earlier no longer counts.
int ModelSelector::begin() {
    m_busy = true;
    m_error.clear();
    emit changed();
    return ++m_round;
}

} // namespace coppice
