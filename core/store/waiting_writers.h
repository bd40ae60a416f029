#pragma once

#include <QString>

namespace coppice {

// SQLite keeps no queue, so a job that writes without a pause would keep all others out. A writer that has to wait
// says so here, and such a job gives way between its transactions. That holds across processes.
class WaitingWriters {
public:
    explicit WaitingWriters(const QString &storeFile);
    ~WaitingWriters();
    Q_DISABLE_COPY_MOVE(WaitingWriters)

    void join();
    void leave();

    bool anyOther() const;
    // Returns once no other writer waits, or after a moment if one never stops.
    void giveWay() const;

private:
    int m_folder;
    bool m_hasJoined = false;
};

} // namespace coppice
