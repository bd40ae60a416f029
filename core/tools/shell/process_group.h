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

// Not looked for on the PATH, which may name folders that a command can write in. Empty if there is none.
QString systemProgram(const QString &name);

} // namespace coppice
