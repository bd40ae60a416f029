#pragma once

#include "settings/settings_file.h"
#include "tools/work_folder.h"

namespace coppice {

// A folder's .coppice/settings.json and .mcp.json. They can start programs and widen the sandbox, so they count only
// while they are exactly what the user trusted.
class FolderSettings {
public:
    // Fails if they are not valid.
    static Result<FolderSettings> of(const WorkFolder &folder);

    bool isEmpty() const { return m_files.isEmpty(); }
    bool isTrusted() const;
    // What would count, for the user to judge.
    QString shown() const;

    // Trusts what was read, and not what the files have come to hold since.
    Result<void> trust() const;
    // Whether trusted or not.
    Result<Settings> over(const Settings &settings) const;

private:
    QString digest() const;

    WorkFolder m_folder;
    QList<SettingsFile> m_files;
};

// `settings` with the user's overrides for the folder, and then with the folder's own if they are trusted and valid.
Settings settingsInFolder(const Settings &settings, const WorkFolder &folder);

} // namespace coppice
