#pragma once

#include "base/result.h"
#include "base/text.h"
#include "settings/home.h"

namespace coppice {

// Where a path really leads, once every symbolic link is followed.
struct Place {
    QString path;
    QString shown; // relative to the folder if it is inside
    bool inside = false;
};

// The folder that a session works in.
struct WorkFolder {
    QString path; // with its links followed
    Home home;

    static WorkFolder of(const QString &folder, const Home &home);

    // `named` may be relative to the folder or start with "~/", and need not exist.
    Result<Place> locate(const QString &named) const;

    // A name for the folder's files among Coppice's own.
    QString key() const;
    QString grantsFolder() const { return home.dataFolder + u"/grants"_s; }
    // The /var/tmp of its commands.
    QString cacheFolder() const { return home.dataFolder + u"/sandbox/"_s + key(); }
};

// The absolute `path` with all links followed, dangling ones too.
QString realPath(const QString &path);
bool isAtOrBelow(const QString &path, const QString &folder);
QString withHomeExpanded(const QString &path);

} // namespace coppice
