#pragma once

#include "tools/sandbox/exposure.h"
#include "tools/sandbox/git_traces.h"

#include <QSet>

namespace coppice {

// Git runs what a repository's settings and hooks name, also for `git status`, and outside the sandbox. So around one
// command, each repository in the folder is either read-only or left with nothing that git would run.
// Both steps walk all of the folder, so use a worker.
class GitGuard {
public:
    GitGuard(const WorkFolder &folder, const ToolSettings &settings);

    // What the command must not write, besides the state of the folder's own repository.
    const QStringList &readOnly() const { return m_readOnly; }
    // Renames what git would run in any other repository, and returns a line about each.
    QStringList disarmOthers();

private:
    void guardIfUsers(const QByteArray &git);
    void keepReadOnly(QByteArray path);
    void walk(const QByteArray &folder, const std::function<void(const QByteArray &git)> &visit);

    QByteArray m_folder;
    Exposure m_exposure;
    GitTracer m_tracer;
    QStringList m_readOnly;
    QSet<quint64> m_guardedInodes; // not paths, since the folders around them can be moved
};

} // namespace coppice
