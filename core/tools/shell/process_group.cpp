#include "tools/shell/process_group.h"

#include "base/system.h"

#include <QStandardPaths>

#include <csignal>
#include <unistd.h>

namespace coppice {

ProcessGroup::ProcessGroup() {
    setChildProcessModifier([parent = ::getpid()] {
        ::setsid();
        endWithParent(parent);
        enlargeOutputPipe();
    });
    connect(this, &QProcess::started, this, [this] { m_leader = static_cast<pid_t>(processId()); });
    connect(this, &QProcess::finished, this, [this] {
        signalAll(SIGKILL);
        m_leader = 0;
    });
}

ProcessGroup::~ProcessGroup() {
    signalAll(SIGKILL);
    disconnect();
    waitForFinished(1000);
}

void ProcessGroup::signalAll(int signal) {
    if (state() == Starting)
        waitForStarted();
    if (m_leader > 0)
        ::kill(-m_leader, signal);
}

QString systemProgram(const QString &name) {
    return QStandardPaths::findExecutable(name, {"/usr/bin", "/bin", "/usr/local/bin"});
}

} // namespace coppice
