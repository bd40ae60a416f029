#pragma once

#include "store/store.h"

#include <QTimer>

namespace coppice {

// Keeps the disk out of the way between two steps of a turn, where a flush for each commit took most of Coppice's own
// time. A commit still survives the death of the process at once, and a power cut a quarter of a second later.
class DeferredSync : public QObject {
    Q_OBJECT

public:
    // `store` must outlive it, and be used from its thread.
    DeferredSync(const Store &store, QObject *parent);
    ~DeferredSync() override;

signals:
    void failed(const coppice::Error &error);

private:
    void sync();

    Database &m_database;
    QTimer m_due{this};
};

} // namespace coppice
