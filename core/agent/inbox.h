#pragma once

#include "agent/events.h"

namespace coppice {

// What arrives while a turn runs.
class Inbox : public QObject {
    Q_OBJECT

public:
    const QList<event::QueuedMessage> &messages() const { return m_messages; }
    void add(const event::QueuedMessage &message) { replace(m_messages + QList{message}); }
    void replace(const QList<event::QueuedMessage> &messages);

    std::optional<Blocks> takeNext();
    std::optional<Blocks> takeSteering();

    // An entry that background work made, to be appended at the next step.
    void addAside(const Body &body) { m_asides += body; }
    QList<Body> takeAsides() { return std::exchange(m_asides, {}); }

signals:
    void changed();

private:
    std::optional<Blocks> takeAt(qsizetype at);

    QList<event::QueuedMessage> m_messages;
    QList<Body> m_asides;
};

} // namespace coppice
