#include "tools/shell/process_group.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace coppice {

ProcessGroup::ProcessGroup() {
    setChildProcessModifier([] {
        ::setsid();
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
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

} // namespace coppice
