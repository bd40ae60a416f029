#pragma once

#include <QString>

namespace coppice {

class Database;

// Makes an empty file, and its folder, for the owner alone. SQLite gives its log the same permissions.
void createPrivately(const QString &file);

// `file` appears only once it is whole.
void copyStore(Database &database, const QString &file);

} // namespace coppice
