#pragma once

#include "store/store.h"
#include "store/waiting_writers.h"

#include <QMutex>
#include <QWaitCondition>

#include <atomic>
#include <thread>

namespace coppice {

// The store as an import's workers share it. SQLite has one writer at a time, so they write through one connection,
// on a thread of its own. Writes that wait for it go together into one transaction: that writes fewer pages. Between
// two transactions it gives way to any other writer.
class SharedStore {
public:
    using Write = std::function<Result<void>(const Store &)>;

    SharedStore(const Store &writer, const Store &reader);
    ~SharedStore();

    // It sees every write that has returned, and waits for none.
    template <typename Work>
    auto read(Work work) {
        const QMutexLocker lock(&m_readerMutex);
        return work(m_reader);
    }
    // Returns once `work`, which stores about `bytes`, is committed or undone. It runs on the writer's thread,
    // and runs a second time if another write of its group failed.
    Result<void> write(qsizetype bytes, const Write &work);
    // What makes a transaction. Large ones cost less time, but another writer has to wait for all of one. So they are
    // smaller for a while after such a writer has turned up.
    qsizetype enoughBytes() const { return m_hasCompany ? 2'000'000 : 4'000'000; }

private:
    struct Waiting {
        const Write &work;
        qsizetype bytes = 0;
        Result<void> outcome;
        bool isDone = false;
    };

    void serve();
    bool hasWholeGroup() const;
    QList<Waiting *> takeGroup();
    void commit(const QList<Waiting *> &group) const;

    const Store &m_writer;
    const Store &m_reader;
    WaitingWriters m_otherWriters;
    std::atomic<bool> m_hasCompany = false;
    QMutex m_readerMutex;
    QMutex m_mutex;
    QWaitCondition m_groupEnded;
    QList<Waiting *> m_waiting;
    QWaitCondition m_wanted;
    bool m_isClosed = false;
    std::jthread m_thread;
};

} // namespace coppice
