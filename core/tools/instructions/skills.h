#pragma once

#include "base/text.h"
#include "tools/work_folder.h"

#include <QStringList>

namespace coppice {

// Know-how that costs one line of the prompt until the model reads its file.
struct Skill {
    QString name;
    QString description;
    QString file;
};

struct Skills {
    QList<Skill> found; // by name; the folder's own take the place of the user's
    QStringList problems;

    static Skills of(const WorkFolder &folder);
};

QStringList usersSkillFolders(const Home &home);
// The model may read these without asking, although they are outside the folder.
bool belongsToUsersSkill(const QString &path, const Home &home);

} // namespace coppice
