#include "tools/shell/process_group.h"

#include <QStandardPaths>

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace coppice {

ProcessGroup::ProcessGroup() {
    setChildProcessModifier([] {
        ::setsid();
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20); // a flood of output then takes far fewer turns of the event loop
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
