#pragma once

#include "ui/composer/draft.h"
#include "ui/session/session_view_model.h"
#include "ui/workspace/model_choice.h"

#include <QQmlParserStatus>

namespace coppice {

// Whether a draft can reach the model as it stands: the session's model, or else the one chosen for a new session.
class DraftFit : public QObject, public QQmlParserStatus {
    Q_OBJECT
    QML_ELEMENT
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(coppice::Draft *draft MEMBER m_draft REQUIRED)
    Q_PROPERTY(coppice::SessionViewModel *session MEMBER m_session)
    Q_PROPERTY(coppice::ModelChoice *choice MEMBER m_choice)
    Q_PROPERTY(QString warning READ warning NOTIFY warningChanged)

public:
    using QObject::QObject;

    QString warning() const { return m_warning; }

    void classBegin() override {}
    void componentComplete() override;

signals:
    void warningChanged();

private:
    void check();

    Draft *m_draft = nullptr;
    SessionViewModel *m_session = nullptr;
    ModelChoice *m_choice = nullptr;
    QString m_warning;
    QTimer m_checkSoon;
};

} // namespace coppice
