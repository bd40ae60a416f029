#include "tools/instructions/instruction_files.h"

#include "tools/files/documents.h"
#include "tools/sandbox/repository.h"

#include <QDir>

namespace coppice {
namespace {

// From the nearest to the farthest.
QStringList foldersWithInstructions(const WorkFolder &folder) {
    QStringList folders;
    for (QString path = folder.path; !path.isEmpty() && !folders.contains(path); path = QFileInfo(path).path())
        // Any user could leave instructions in a folder such as /tmp.
        if (path == folder.path || path == "/"_L1 || !QFileInfo(path).permission(QFile::WriteOther))
            folders += path;
    return folders << folder.home.configFolder;
}

// A cloned repository could otherwise send any of the user's files to the model, by a link named AGENTS.md.
bool linksAway(const QFileInfo &file, const WorkFolder &folder) {
    if (!file.isSymLink() || file.path() == folder.home.configFolder)
        return false;
    const std::optional<Repository> repository = Repository::around(file.path());
    return !isAtOrBelow(realPath(file.filePath()), repository ? repository->root : file.path());
}

Result<Utf8> instructionsIn(const QFileInfo &file, const WorkFolder &folder) {
    if (linksAway(file, folder))
        return failure(ErrorCode::BadInput, u"%1 links to outside its repository."_s.arg(file.filePath()));
    return textOfFile(file.filePath()).map([](const Utf8 &text) { return text.trimmed(); });
}

Utf8 cutToFit(const Utf8 &text, qint64 bytes) {
    Utf8 kept = headOf(text, bytes);
    if (const qsizetype lineEnd = kept.lastIndexOf('\n'); lineEnd > kept.size() / 2)
        kept.truncate(lineEnd);
    return kept +
           u"\n[Cut to %1 of %2 bytes. Read the file for the rest.]"_s.arg(kept.size()).arg(text.size()).toUtf8();
}

} // namespace

InstructionFiles InstructionFiles::of(const WorkFolder &folder, qint64 budgetBytes) {
    InstructionFiles files;
    QList<Utf8> seen{Utf8(), "@AGENTS.md"}; // the usual way for CLAUDE.md to say the same
    qint64 room = budgetBytes;
    for (const QString &place : foldersWithInstructions(folder)) {
        qsizetype position = 0;
        for (const QString &name : {u"AGENTS.md"_s, u"CLAUDE.md"_s}) {
            const QFileInfo file(QDir(place).filePath(name));
            const Result<Utf8> text = file.exists() ? instructionsIn(file, folder) : Utf8();
            if (!text)
                files.problems += u"Instructions were left out: "_s + text.error().message;
            if (!text || seen.contains(*text))
                continue;
            seen += *text;
            const bool fits = text->size() <= room;
            if (!fits)
                files.problems +=
                    u"%1 was cut: instructions may take %2 bytes (tools.instructionBytes, and less in a small window)."_s
                        .arg(file.filePath(), QString::number(budgetBytes));
            files.found.insert(position++,
                               {place == folder.path ? name : file.filePath(), fits ? *text : cutToFit(*text, room)});
            room = std::max<qint64>(room - text->size(), 0);
        }
    }
    return files;
}

} // namespace coppice
