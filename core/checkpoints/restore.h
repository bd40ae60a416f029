#pragma once

#include "store/checkpoints/checkpoint_store.h"

// What a restore would do and has done, as the shells show it.
namespace coppice {

// What a restore would do to one file, from what is on disk now.
struct RestoredFile {
    enum class HandEdit : quint8 {
        None,
        Kept,     // merged into the restored file
        Conflict, // so the file stays as it is, unless the user lets `change` overwrite it
        Uncopied, // too large or unreadable by now, so it stays in any case
    };

    FileChange change;
    HandEdit handEdit = HandEdit::None;

    bool stays() const { return handEdit == HandEdit::Conflict || handEdit == HandEdit::Uncopied; }
    bool operator==(const RestoredFile &) const = default;
};

QList<FileChange> conflictsIn(const QList<RestoredFile> &files);

// "create", "change" or "remove".
QString verbOf(const FileChange &change);
// On one line, whatever bytes it holds.
QString shownPath(const QByteArray &path);

// The last thing that happened to the files, if that was a restore by this session.
enum class LastRestore : quint8 { None, Finished, CutShort };

// What restoring the files of the leaf would do.
struct RestorePreview {
    QList<RestoredFile> files;
    std::optional<Utf8> diff; // if it was asked for
};

// What a restore, or its undoing, has done.
struct Restored {
    EntryId entry = noEntry; // where the conversation belongs with these files
    qsizetype files = 0;
    qsizetype conflicts = 0; // files that were left as they are
    bool undone = false;

    QString words() const;
};

} // namespace coppice
