#pragma once

#include <QProcess>

namespace coppice {

// A process in a session of its own: it cannot reach the user's terminal, and whatever it starts ends with it.
class ProcessGroup : public QProcess {
public:
    ProcessGroup();
    ~ProcessGroup() override;
    Q_DISABLE_COPY_MOVE(ProcessGroup)

    void signalAll(int signal);

private:
    pid_t m_leader = 0;
};

} // namespace coppice
