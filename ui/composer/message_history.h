#pragma once

#include "ui/session/session_view_model.h"

namespace coppice {

// Steps through what the user sent in a session, on any branch, as a shell does.
class MessageHistory : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::SessionViewModel *session MEMBER m_session)

public:
    using QObject::QObject;

    // These do nothing, and say so, unless `text` is empty or is what was last recalled: typing is never replaced.
    Q_INVOKABLE bool older(const QString &text) { return step(text, -1); }
    Q_INVOKABLE bool newer(const QString &text) { return step(text, +1); }

signals:
    void recalled(const QString &text);

private:
    bool step(const QString &text, qsizetype direction);

    SessionViewModel *m_session = nullptr;
    EntryId m_entry = noEntry;
    QString m_recalled;
    bool m_loading = false;
};

} // namespace coppice
