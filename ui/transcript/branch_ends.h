#pragma once

#include "ui/session/session_view_model.h"

#include <QQmlParserStatus>

namespace coppice {

// A session's branches to choose from, the newest first. They are read once, on a worker.
class BranchEnds : public QObject, public QQmlParserStatus {
    Q_OBJECT
    Q_INTERFACES(QQmlParserStatus)
    QML_ELEMENT
    Q_PROPERTY(coppice::SessionViewModel *session MEMBER m_session NOTIFY sessionChanged REQUIRED)
    Q_PROPERTY(QList<int> ends MEMBER m_ends NOTIFY loaded)
    // For each end: its turn, and its label or else the words with which its branch goes its own way.
    Q_PROPERTY(QStringList names MEMBER m_names NOTIFY loaded)

public:
    using QObject::QObject;

    void classBegin() override {}
    void componentComplete() override;

signals:
    void sessionChanged();
    void loaded();
    void failed(const QString &reason);

private:
    SessionViewModel *m_session = nullptr;
    QList<int> m_ends;
    QStringList m_names;
};

} // namespace coppice
