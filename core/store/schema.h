#pragma once

#include <QList>

namespace coppice {

class Database;

// Script N takes a store from version N to N + 1. One that has been released never changes.
const QList<const char *> &migrations();

// Runs the scripts that the store has not seen, all or none, after copying it to FILE.vN.backup.
void migrate(Database &database, const QList<const char *> &scripts);

} // namespace coppice
