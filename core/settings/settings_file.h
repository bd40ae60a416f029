#pragma once

#include "settings/key_readers.h"
#include "settings/settings.h"

#include <QJsonObject>

namespace coppice {

// The settings file as JSON, its keys not yet checked. A missing or blank file is an empty object.
struct SettingsFile {
    QString path;
    QString text;
    QJsonObject root;

    static Result<SettingsFile> read(const Home &home) { return readAt(home.settingsFile()); }
    static Result<SettingsFile> readAt(const QString &path);

    Result<Settings> settings(const QStringList &overrides = {}) const;
    // `below`, with the keys that this file sets.
    Result<Settings> over(Settings below) const;
};

struct SettingChange {
    QStringList path; // such as {"servers", "work", "baseUrl"}
    QJsonValue value; // null removes the key
};

// Writes the file, whole or not at all, if it is valid both before and after the changes.
Result<void> changeSettings(const Home &home, const QList<SettingChange> &changes);

} // namespace coppice
