#pragma once

#include "tools/sandbox/exposure.h"

#include <QFile>

namespace coppice {

// The files by which the user's next git command would run a program: the settings and hooks of the folder's repository
// and of those within it, and what points git to others. Mounts cannot guard a file that does not exist yet, so they
// are noted before a sandboxed command and compared after it. Both read the disk, so use a worker.
class GitTriggers {
public:
    GitTriggers(const WorkFolder &folder, const ToolSettings &settings);

    // Renames those that are new or changed and not plainly harmless, and puts back what they replaced.
    // Returns a line about each.
    QStringList disarmNew() const;

    struct Copy {
        QString link; // where it leads, if it is one
        QByteArray bytes;
        QFile::Permissions permissions;

        bool operator==(const Copy &) const = default;
    };

private:
    QString m_folder;
    QStringList m_roots;
    Exposure m_exposure;
    QMap<QString, Copy> m_before;
};

} // namespace coppice
