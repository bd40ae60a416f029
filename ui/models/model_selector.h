#pragma once

#include "providers/servers/choices.h"
#include "ui/models/server_list.h"

namespace coppice {

// Turns what the user picks into a model with its settings, and hands that to a session or to a choice for a new one.
class ModelSelector : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Shared through Models")
    Q_PROPERTY(QString modelName READ modelName NOTIFY changed)
    Q_PROPERTY(QString thinking READ thinking NOTIFY changed)
    Q_PROPERTY(QString preset READ preset NOTIFY changed)
    Q_PROPERTY(bool busy READ isBusy NOTIFY changed)
    // The settings' model is still being looked up.
    Q_PROPERTY(bool restoring READ isRestoring NOTIFY changed)
    Q_PROPERTY(QString error READ error NOTIFY changed)

public:
    using Deliver = std::function<void(const Configuration &)>;

    ModelSelector(ServerList &servers, Deliver deliver, QObject *parent);

    const Model &model() const { return m_current.model; }
    // The model of an imported session has no server, and so is none to go on with.
    QString modelName() const { return m_current.model.baseUrl.isEmpty() ? QString() : m_current.model.id; }
    QString thinking() const { return m_current.generation.thinking; }
    QString preset() const;
    bool isBusy() const { return m_busy; }
    bool isRestoring() const { return m_restoring; }
    QString error() const { return m_error; }

    // Takes in what holds already, and delivers nothing.
    void follow(const Configuration &current);
    // Starts from the model and the preset that the settings name for `folder`, unless the user has picked
    // since they were last edited.
    Q_INVOKABLE void restore(const QString &folder);

    // Unless it is for `once`, the model also becomes the one for new sessions.
    void pick(const Server &server, const QString &modelId, bool once = false);
    // Downloads the built-in engine's model if need be, and picks it.
    Q_INVOKABLE void useEngine();
    Q_INVOKABLE void useFile(const QUrl &file);
    Q_INVOKABLE void useThinking(const QString &level);
    Q_INVOKABLE void usePreset(const QString &name);

signals:
    void changed();

private:
    void complete(const Model &wanted, const std::function<void(const Model &)> &use);
    void apply(const Model &model, bool withItsPreset);
    void deliver(const Configuration &configuration);
    void fail(const Error &error);
    int begin();

    ServerList &m_servers;
    Deliver m_deliver;
    Configuration m_current;
    Model m_plainModel;              // before the preset's window
    std::optional<QString> m_preset; // unless what holds was chosen elsewhere
    QString m_restored;
    QJsonObject m_knownFile;
    bool m_picked = false;
    bool m_busy = false;
    bool m_restoring = true; // or the offer of models would be made at every start, only to be dropped
    QString m_error;
    int m_round = 0;
};

} // namespace coppice
