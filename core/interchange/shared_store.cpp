#include "interchange/shared_store.h"

namespace coppice {

Result<void> SharedStore::write(qsizetype bytes, const Write &work) {
    Waiting own{work, bytes};
    QMutexLocker lock(&m_mutex);
    m_waiting += &own;
    while (!own.isDone) {
        if (std::exchange(m_isWriting, true)) {
            m_groupEnded.wait(&m_mutex);
            continue;
        }
        const QList<Waiting *> group = takeGroup();
        lock.unlock();
        commit(group);
        lock.relock();
        for (Waiting *each : group)
            each->isDone = true;
        m_isWriting = false;
        m_groupEnded.wakeAll();
    }
    return own.outcome;
}

QList<SharedStore::Waiting *> SharedStore::takeGroup() {
    // A running session waits for the whole transaction.
    constexpr qsizetype enoughBytes = 3'500'000;
    QList<Waiting *> group;
    for (qsizetype bytes = 0; bytes < enoughBytes && !m_waiting.isEmpty(); bytes += group.last()->bytes)
        group += m_waiting.takeFirst();
    return group;
}

void SharedStore::commit(const QList<Waiting *> &group) const {
    const Result<void> outcome = m_writer.atomically([&] {
        Result<void> written;
        for (const Waiting *each : group)
            written = written.and_then([&] { return each->work(m_writer); });
        return written;
    });
    // The trouble of one session must not fail the others.
    const bool triesEach = !outcome && outcome.error().code != ErrorCode::Storage && group.size() > 1;
    for (Waiting *each : group) {
        if (triesEach)
            commit({each});
        else
            each->outcome = outcome;
    }
}

} // namespace coppice
