#pragma once

#include <QString>

#include <optional>

namespace coppice {

// Where git keeps the state of a working tree. In a linked worktree or a submodule, that is outside the tree.
struct Repository {
    QString root;
    QString ownState;    // HEAD and the index
    QString sharedState; // objects, refs, hooks and config

    // The innermost one around `folder`. A repository of the user's whole home counts only for the home itself.
    static std::optional<Repository> around(const QString &folder);
};

// The path that follows `label` on a line of `file`, which is relative to that file's folder.
QString pathNamedIn(const QString &file, const QString &label);

} // namespace coppice
