#pragma once

#include "ui/session/session_view_model.h"

#include <QPointer>

namespace coppice {

// The call of a session that waits for the user's word, if there is one.
class PendingApproval : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::SessionViewModel *session READ session WRITE setSession NOTIFY sessionChanged REQUIRED)
    Q_PROPERTY(bool waiting READ isWaiting NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    // The command, the arguments or the diff.
    Q_PROPERTY(QString details READ details NOTIFY changed)
    Q_PROPERTY(bool isDiff READ isDiff NOTIFY changed)
    Q_PROPERTY(int lineCount READ lineCount NOTIFY changed)
    Q_PROPERTY(QString caution READ caution NOTIFY changed)
    Q_PROPERTY(QString always READ always NOTIFY changed)

public:
    using QObject::QObject;

    SessionViewModel *session() const { return m_session; }
    void setSession(SessionViewModel *session);

    bool isWaiting() const { return !m_request.id.isEmpty(); }
    QString title() const { return m_request.title; }
    QString details() const { return QString::fromUtf8(m_request.command + m_request.diff); }
    bool isDiff() const { return !m_request.diff.isEmpty(); }
    int lineCount() const { return int((m_request.command + m_request.diff).trimmed().count('\n')) + 1; }
    QString caution() const { return m_request.caution; }
    QString always() const { return m_request.always; }

    Q_INVOKABLE void allowOnce() { answer({.allow = true}); }
    Q_INVOKABLE void allowAlways() { answer({.allow = true, .always = true}); }
    Q_INVOKABLE void refuse(const QString &reason) { answer({.reason = reason}); }

signals:
    void sessionChanged();
    void changed();

private:
    void follow();
    void answer(ApprovalAnswer answer);

    QPointer<SessionViewModel> m_session;
    ApprovalRequest m_request;
};

} // namespace coppice
