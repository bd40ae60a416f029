#pragma once

#include "tools/approval/rules.h"

namespace coppice {

// What the user has granted one folder. It is kept with Coppice's data, where neither the folder nor a command can
// add to it.
struct Grants {
    QString folder;
    QList<Rule> rules;
    QString trustedDigest; // of the folder's own settings, as the user saw them

    // A damaged file grants nothing.
    static Grants of(const WorkFolder &folder);
    // Of every folder that has any, by path.
    static QList<Grants> all(const Home &home);
    static Result<void> change(const WorkFolder &folder, const std::function<void(Grants &)> &edit);
};

} // namespace coppice
