#pragma once

#include <QStringList>

namespace coppice {

class Database;

// Makes an empty file, and its folder, for the owner alone. SQLite gives its log the same permissions.
void createPrivately(const QString &file);

// Those that SQLite keeps beside a database while it is in use, then the database itself.
QStringList filesOfDatabase(const QString &file);

// `file` appears only once it is whole.
void copyStore(Database &database, const QString &file);

} // namespace coppice
