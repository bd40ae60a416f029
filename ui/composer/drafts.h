#pragma once

#include "ui/composer/draft.h"
#include "ui/workspace/model_choice.h"
#include "ui/workspace/workspace.h"

namespace coppice {

// Keeps each session's draft, also while another is on show, and sends it.
class Drafts : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace MEMBER m_workspace WRITE setWorkspace REQUIRED)
    Q_PROPERTY(bool starting READ isStarting NOTIFY startChanged)
    Q_PROPERTY(QString startError READ startError NOTIFY startChanged)

public:
    using QObject::QObject;

    void setWorkspace(Workspace *workspace);
    bool isStarting() const { return m_starting; }
    QString startError() const { return m_startError; }

    // Session 0 is the one that is yet to start.
    Q_INVOKABLE coppice::Draft *of(int session);
    Q_INVOKABLE void send(coppice::SessionViewModel *session, bool steers);
    // Makes a session, opens it and sends it the draft of session 0.
    Q_INVOKABLE void start(coppice::ModelChoice *choice, const QString &folder);
    // Goes back to just before a message of the user's, and puts it in the draft.
    Q_INVOKABLE void edit(coppice::SessionViewModel *session, int entry);

signals:
    void startChanged();
    void failed(const QString &message);

private:
    Workspace *m_workspace = nullptr;
    QHash<SessionId, Draft *> m_drafts;
    bool m_starting = false;
    QString m_startError;
};

} // namespace coppice
