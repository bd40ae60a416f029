#include "ui/composer/queue_model.h"

namespace coppice {

QVariant QueueModel::data(const QModelIndex &index, int role) const {
    if (!index.isValid())
        return {};
    const event::QueuedMessage &message = m_queue[index.row()];
    if (role == SteersRole)
        return message.steers;
    if (role != PreviewRole)
        return {};
    const QString preview = excerptOf(textOf(message.blocks), 200);
    return preview.isEmpty() ? tr("A picture") : preview;
}

void QueueModel::setSession(SessionViewModel *session) {
    m_session = session;
    if (!session)
        return;
    connect(session->turn(), &TurnState::queueChanged, this, &QueueModel::follow);
    follow();
}

void QueueModel::remove(int row) {
    if (has(row))
        m_session->perform(command::ReplaceQueue{m_queue.first(row) + m_queue.sliced(row + 1)});
}

void QueueModel::moveUp(int row) {
    if (!has(row) || row == 0)
        return;
    QList<event::QueuedMessage> queue = m_queue;
    queue.swapItemsAt(row, row - 1);
    m_session->perform(command::ReplaceQueue{queue});
}

void QueueModel::setSteers(int row, bool steers) {
    if (!has(row))
        return;
    QList<event::QueuedMessage> queue = m_queue;
    queue[row].steers = steers;
    m_session->perform(command::ReplaceQueue{queue});
}

void QueueModel::takeBack(int row, Draft *draft) {
    if (!has(row))
        return;
    draft->takeBack(m_queue[row].blocks);
    remove(row);
}

void QueueModel::follow() {
    beginResetModel();
    m_queue = m_session->turn()->queue();
    endResetModel();
}

} // namespace coppice
