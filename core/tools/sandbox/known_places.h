#pragma once

#include <QStringList>

// No list of the places where programs keep credentials is ever complete, so every dot-file of the user's home is
// hidden from commands. These lists make the exceptions.
namespace coppice {

// Shown again, since builds need them.
QStringList toolchainPlaces(const QString &userHome);
// Hidden also where they lie elsewhere, or are links to somewhere else.
QStringList credentialPlaces(const QString &userHome);

} // namespace coppice
