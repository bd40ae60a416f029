#pragma once

#include <QString>

namespace coppice {

// Where Coppice keeps things: all in $COPPICE_HOME if that is set, else in the XDG folders.
struct Home {
    QString dataFolder;
    QString configFolder;

    static Home fromEnvironment();
    static Home in(const QString &folder) { return {folder, folder}; }

    QString storeFile() const;
    QString settingsFile() const;
};

} // namespace coppice
