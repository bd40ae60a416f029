#pragma once

#include "store/store.h"

#include <QThreadPool>
#include <QTimer>

namespace coppice {

// Moves a connection's waits for the disk to a worker. Between two steps of a turn they were most of Coppice's own
// time. A commit still survives the death of the process at once, and a power cut a quarter of a second later.
class DeferredSync : public QObject {
    Q_OBJECT

public:
    // `store` must outlive it, and be used from its thread.
    DeferredSync(const Store &store, QObject *parent);
    ~DeferredSync() override;

signals:
    // From the worker.
    void failed(const coppice::Error &error);

private:
    void startSync();
    void sync(int loggedPages);

    Database &m_writer;
    std::unique_ptr<Database> m_syncer; // the worker's own connection
    int m_loggedPages = 0;
    QTimer m_due{this};
    QThreadPool m_worker{this};
};

} // namespace coppice
