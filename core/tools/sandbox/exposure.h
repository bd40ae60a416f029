#pragma once

#include "settings/tool_settings.h"
#include "tools/sandbox/repository.h"
#include "tools/work_folder.h"

#include <QMap>

namespace coppice {

enum class Access : quint8 { Hidden, ReadOnly, Writable };

// How much of the file system the model's work may touch. The sandbox enforces it for commands, and the file tools
// always ask before they go against it.
class Exposure {
public:
    Exposure(const WorkFolder &folder, const ToolSettings &settings);

    // Each holds for everything below its path, and so parents come first. What none covers is read-only.
    const QMap<QString, Access> &areas() const { return m_areas; }
    Access accessTo(const QString &path) const;

private:
    void hideUsersFiles();
    void hideOwnFiles();
    void showRepository(const Repository &repository);
    void obey(const ToolSettings &settings);
    void fixSubmodulesOf(const QString &root);
    void fix(const QString &path, Access access);
    void fixWayTo(const QString &path);
    void set(const QString &path, Access access);
    void reveal(const QString &path);
    QString areaOf(const QString &path) const;

    WorkFolder m_folder;
    QString m_userHome;
    QMap<QString, Access> m_areas;
};

// A command could point such a link anywhere, so a setting opens nothing through it.
bool leadsThroughFoldersLink(const QString &named, const WorkFolder &folder);
// Credentials, other programs' settings, and Coppice's own files.
bool isPrivateFile(const QString &path, const WorkFolder &folder, const ToolSettings &settings);
// Those, and files that decide what runs outside the sandbox, such as git's hooks.
bool isProtectedFile(const QString &path, const WorkFolder &folder, const ToolSettings &settings);

} // namespace coppice
