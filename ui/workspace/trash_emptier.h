#pragma once

#include <QTimer>
#include <QtQmlIntegration>

namespace coppice {

class EngineThread;

// Purges what was deleted, with its checkpoints, once an undo is no longer on offer.
class TrashEmptier : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of the workspace")

public:
    TrashEmptier(EngineThread &engine, QObject *parent);

    // To be called after each deletion.
    void emptySoon();
    void setTimeInTrash(std::chrono::milliseconds time) { m_timeInTrash = time; }

signals:
    void failed(const QString &message);

private:
    void empty();

    EngineThread &m_engine;
    std::chrono::milliseconds m_timeInTrash = std::chrono::minutes(1); // well past the time for which an undo is shown
    QTimer m_soon;
};

} // namespace coppice
