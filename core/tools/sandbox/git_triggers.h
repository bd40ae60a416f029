#pragma once

#include <filesystem>
#include <vector>

// Paths here are bytes, since git finds a repository under any name.
namespace coppice {

bool liesIn(const std::filesystem::path &path, const std::filesystem::path &folder);

// Whether git would take `folder`, whatever its name, for a repository's state once the file `added` exists too.
bool isGitState(const std::filesystem::path &folder, const std::filesystem::path &added = {});

// The folder that a .git file or link leads to; for a folder, itself. Empty if there is none.
std::filesystem::path stateBehind(const std::filesystem::path &git);

// The files of the repository at `git` by which git could run a program, or be led out of `folder`.
// What `git init`, `clone` and `commit` leave behind has none.
std::vector<std::filesystem::path> gitTriggersOf(const std::filesystem::path &git, const std::filesystem::path &folder);

} // namespace coppice
