#include "agent/inbox.h"

namespace coppice {

void Inbox::replace(const QList<event::QueuedMessage> &messages) {
    m_messages = messages;
    emit changed();
}

std::optional<Blocks> Inbox::takeNext() {
    return takeAt(0);
}

std::optional<Blocks> Inbox::takeSteering() {
    return takeAt(std::ranges::find_if(m_messages, &event::QueuedMessage::steers) - m_messages.begin());
}

std::optional<Blocks> Inbox::takeAt(qsizetype at) {
    if (at >= m_messages.size())
        return {};
    Blocks blocks = m_messages.takeAt(at).blocks;
    emit changed();
    return blocks;
}

} // namespace coppice
