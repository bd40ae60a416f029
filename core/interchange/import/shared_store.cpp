#include "interchange/import/shared_store.h"

#include <QDeadlineTimer>

#include <numeric>

namespace coppice {
namespace {

constexpr qsizetype enoughWrites = 8;
constexpr int gatheringMs = 5;
constexpr int companyMs = 10'000;

} // namespace

SharedStore::SharedStore(const Store &writer, const Store &reader)
    : m_writer(writer), m_reader(reader), m_otherWriters(writer.file()), m_thread([this] { serve(); }) {}

SharedStore::~SharedStore() {
    const QMutexLocker lock(&m_mutex);
    m_isClosed = true;
    m_wanted.wakeOne();
}

Result<void> SharedStore::write(qsizetype bytes, const Write &work) {
    Waiting own{work, bytes};
    const QMutexLocker lock(&m_mutex);
    m_waiting += &own;
    m_wanted.wakeOne();
    while (!own.isDone)
        m_groupEnded.wait(&m_mutex);
    return own.outcome;
}

void SharedStore::serve() {
    QMutexLocker lock(&m_mutex);
    for (QDeadlineTimer company; !m_isClosed;) {
        if (m_waiting.isEmpty()) {
            m_wanted.wait(&m_mutex);
            continue;
        }
        for (const QDeadlineTimer gathering(gatheringMs); !hasWholeGroup() && !gathering.hasExpired();)
            m_wanted.wait(&m_mutex, gathering);
        if (m_otherWriters.anyOther())
            company.setRemainingTime(companyMs);
        m_hasCompany = !company.hasExpired();
        const QList<Waiting *> group = takeGroup();
        lock.unlock();
        m_otherWriters.giveWay();
        commit(group);
        lock.relock();
        for (Waiting *each : group)
            each->isDone = true;
        m_groupEnded.wakeAll();
    }
}

bool SharedStore::hasWholeGroup() const {
    return m_waiting.size() >= enoughWrites ||
           std::transform_reduce(m_waiting.cbegin(), m_waiting.cend(), qsizetype{0}, std::plus(),
                                 std::mem_fn(&Waiting::bytes)) >= enoughBytes();
}

QList<SharedStore::Waiting *> SharedStore::takeGroup() {
    QList<Waiting *> group;
    for (qsizetype bytes = 0; bytes < enoughBytes() && !m_waiting.isEmpty(); bytes += group.last()->bytes)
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
