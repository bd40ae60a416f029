#include "store/waiting_writers.h"

#include <QFile>
#include <QFileInfo>
#include <QThread>

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace coppice {

// Those who wait share a lock on the folder. Opening and closing the store's own file would drop SQLite's locks.
WaitingWriters::WaitingWriters(const QString &storeFile)
    : m_folder(::open(QFile::encodeName(QFileInfo(storeFile).path()).constData(), O_RDONLY | O_CLOEXEC)) {}

WaitingWriters::~WaitingWriters() {
    ::close(m_folder);
}

void WaitingWriters::join() {
    m_hasJoined = m_hasJoined || ::flock(m_folder, LOCK_SH | LOCK_NB) == 0;
}

void WaitingWriters::leave() {
    if (std::exchange(m_hasJoined, false))
        ::flock(m_folder, LOCK_UN);
}

bool WaitingWriters::anyOther() const {
    if (::flock(m_folder, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK;
    ::flock(m_folder, LOCK_UN);
    return false;
}

void WaitingWriters::giveWay() const {
    constexpr int pauseMs = 4; // long enough for the few writes that a step of a turn makes in a row
    constexpr int mostPauses = 25;
    for (int pauses = 0; pauses < mostPauses && anyOther(); ++pauses)
        QThread::msleep(pauseMs);
}

} // namespace coppice
