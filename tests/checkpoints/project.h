#pragma once

#include "checkpoints/file_history.h"
#include "store/journal.h"
#include "support/temporary_store.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace coppice::test {

// A throw-away folder and a session in it, whose steps are shell scripts.
struct Project {
    explicit Project(const QString &script = {}, const ScanLimits &limits = {}) {
        QDir().mkpath(folder);
        byHand(script);
        enter(store.sessions().create(folder).value(), limits);
        start = journal->append(Setup()).value()->id;
    }

    ~Project() { QProcess::execute("rm", {"-rf", folder}); } // Qt cannot remove a name that is not UTF-8

    void enter(SessionId session, const ScanLimits &limits = {}) {
        journal.emplace(store, session);
        must(journal->load());
        files.emplace(home, folder, lineageOf(store, journal->info()), limits);
    }

    QByteArray byHand(const QString &script) const {
        QProcess shell;
        shell.setWorkingDirectory(folder);
        shell.start("bash", {"-ec", script});
        shell.waitForFinished();
        return shell.readAllStandardOutput() + shell.readAllStandardError();
    }

    EntryId step(const QString &script) {
        const auto before = files->noteFolder().value();
        byHand(script);
        const EntryId entry = journal->append(ToolResult()).value()->id;
        must(files->record(before, entry));
        return entry;
    }

    QList<RestoredFile> preview(EntryId entry) { return files->preview(journal->tree(), entry).value(); }

    void restore(EntryId entry, const QList<FileChange> &overwrite = {}) {
        must(files->restore(journal->tree(), entry, journal->leaf(), overwrite));
        must(journal->moveTo(entry));
    }

    QByteArray changed(EntryId from, EntryId to) {
        QByteArrayList paths;
        for (const FileChange &change : QList(files->changes(journal->tree(), from, to).value()))
            paths += change.path;
        return paths.join(' ');
    }

    // Every file with its kind, permissions and content.
    QByteArray state() const {
        return byHand("find . ! -type d -printf '%p %y %m %l\\n' | sort; find . -type f -exec md5sum {} + | sort");
    }

    QTemporaryDir root;
    QString folder = QDir(root.path()).canonicalPath() + "/project";
    Home home = Home::in(root.filePath("coppice"));
    Store store = Store::open(home.storeFile()).value();
    std::optional<Journal> journal;
    std::optional<FileHistory> files;
    EntryId start = noEntry;
};

} // namespace coppice::test
