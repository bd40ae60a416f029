#pragma once

#include <QString>

#include <optional>

namespace coppice {

// Where git keeps the state of a working tree. In a linked worktree or a submodule, that is outside the tree.
struct Repository {
    QString root;
    QString state; // of all its worktrees

    // The innermost one around `folder`. A repository of the user's whole home counts only for the home itself.
    static std::optional<Repository> around(const QString &folder);
};

// The folders of the submodules that the working tree at `root` lists, if no link leads to them.
QStringList submodulesIn(const QString &root);

} // namespace coppice
