#pragma once

#include "store/store.h"

#include <QSemaphore>
#include <QThreadPool>

#include <atomic>

namespace coppice {

// Moves a connection's waits for the disk to a worker. Between two steps of a turn they were most of Coppice's own
// time. A commit still survives the death of the process at once, and a power cut a quarter of a second later.
class DeferredSync : public QObject {
    Q_OBJECT

public:
    // `store` must outlive it. The log starts over only once all of it is in the store, so a writer that never pauses
    // sets `mostLoggedPages`: past that, its commits wait for the worker.
    DeferredSync(const Store &store, QObject *parent, int mostLoggedPages = std::numeric_limits<int>::max());
    ~DeferredSync() override;

signals:
    // From the worker.
    void failed(const coppice::Error &error);

private:
    void committed(int loggedPages);
    void catchUp();
    void sync(int loggedPages);

    Database &m_writer;
    std::unique_ptr<Database> m_syncer; // the worker's own connection
    int m_mostLoggedPages;
    std::atomic<int> m_loggedPages = 0;
    std::atomic<bool> m_isDue = false;
    QSemaphore m_hurry;
    QThreadPool m_worker{this};
};

} // namespace coppice
