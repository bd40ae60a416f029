#pragma once

#include "base/text.h"
#include "session/setup.h"

#include <QObject>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// What the model picker fills in, for a session that is yet to start.
class ModelChoice : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool made READ isMade NOTIFY changed)
    Q_PROPERTY(QString modelName READ modelName NOTIFY changed)

public:
    using QObject::QObject;

    bool isMade() const { return !m_model.id.isEmpty(); }
    QString modelName() const { return m_model.id; }
    const Model &model() const { return m_model; }
    const Generation &generation() const { return m_generation; }
    const Utf8 &systemPrompt() const { return m_systemPrompt; }

    void choose(const Model &model, const Generation &generation = {}, const Utf8 &systemPrompt = {}) {
        m_model = model;
        m_generation = generation;
        m_systemPrompt = systemPrompt;
        emit changed();
    }

signals:
    void changed();

private:
    Model m_model;
    Generation m_generation;
    Utf8 m_systemPrompt;
};

} // namespace coppice
