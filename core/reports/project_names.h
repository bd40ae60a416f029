#pragma once

#include <QHash>
#include <QStringList>

namespace coppice {

// The last part of its folder.
QString projectName(const QString &project);
// The same for each of `projects`, after as many of its parents as tell it from the others.
QHash<QString, QString> projectNames(const QStringList &projects);

} // namespace coppice
