// What a checkpoint costs in a repository of 50,000 files, beside `git status` there.
// An argument gives the number of files in each folder, in place of 25.
#include "checkpoints/file_history.h"
#include "engine/engine.h"
#include "measuring.h"
#include "support/scripted_server.h"
#include "support/temporary_store.h"
#include "tools/sandbox/git_guard.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QEventLoop>
#include <QProcess>
#include <QThread>
#include <QThreadPool>

namespace coppice::bench {
namespace {

using test::must;

constexpr int fileCount = 50'000;
constexpr int rounds = 21;

void git(const QString &folder, const QStringList &arguments) {
    QProcess process;
    process.start("git",
                  QStringList{"-C", folder, "-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "gc.auto=0"} +
                      arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        qFatal("git failed: %s", process.readAllStandardError().constData());
}

void appendTo(const QString &path, const Utf8 &text) {
    QFile file(path);
    if (!file.open(QIODevice::Append) || file.write(text) != text.size())
        qFatal("Cannot write %s", qUtf8Printable(path));
}

void makeRepository(const QString &folder, int filesInAFolder) {
    Prose prose;
    for (int file = 0; file < fileCount; ++file) {
        const int at = file / filesInAFolder;
        const QString parent = u"%1/part%2/module%3/unit%4"_s.arg(folder).arg(at / 400).arg(at / 20).arg(at);
        if (file % filesInAFolder == 0)
            QDir().mkpath(parent);
        appendTo(u"%1/file%2.cpp"_s.arg(parent).arg(file), prose.next(500 + (file % 8) * 1000));
    }
    appendTo(folder + "/.gitignore", "build/\n*.o\n*.log\n/dist\n**/cache/**\n");
    appendTo(folder + "/changing", "0\n");
    git(folder, {"init", "-q"});
    git(folder, {"-c", "core.bigFileThreshold=1", "-c", "core.compression=0", "add", "."}); // into one pack
    git(folder, {"commit", "-qm", "All"});
    QThread::sleep(2); // git reads files again that are as new as its index
    git(folder, {"status"});
}

void timeCheckpoints(const QString &folder, const Home &home) {
    FileHistory files(home, folder, {{1'000, std::numeric_limits<EntryId>::max()}});
    show("The first copy", timesOf(1, [&] { must(files.noteFolder()); }));
    QList<double> status;
    QList<double> before;
    QList<double> after;
    QList<double> edit;
    Tree tree;
    tree.add({.id = 1});
    const auto step = [&](const FileHistory::Before &noted) {
        appendTo(folder + "/changing", "more\n");
        const EntryId last = tree.nodes().last().id;
        tree.add({.id = last + 1, .parent = last});
        const QList<double> time = timesOf(1, [&] { must(files.record(noted, last + 1)); });
        if (must(files.changes(tree, last, last + 1)).size() != 1)
            qFatal("The change was missed");
        return time;
    };
    for (int round = 0; round < rounds; ++round) {
        FileHistory::Before noted;
        before += timesOf(1, [&] { noted = must(files.noteFolder()); });
        after += step(noted);
        edit += step(must(files.noteFile("changing")));
        status += timesOf(1, [&] { git(folder, {"status"}); });
    }
    for (QList<double> *times : {&status, &before, &after, &edit})
        std::ranges::sort(*times);
    show("git status", status);
    show("Noting the files before a command", before);
    show("The checkpoint after it", after);
    show("The checkpoint after an edit", edit);
    std::printf("Against git status: the checkpoint %.2f, both looks together %.2f\n",
                after[rounds / 2] / status[rounds / 2], (before[rounds / 2] + after[rounds / 2]) / status[rounds / 2]);
}

void timeRestore(const QString &folder, const Home &home) {
    FileHistory files(home, folder, {{2'000, std::numeric_limits<EntryId>::max()}});
    const Tree tree({{.id = 1}, {.id = 2, .parent = 1}});
    const FileHistory::Before noted = must(files.noteFolder());
    QDirIterator all(folder, {"*0.cpp"}, QDir::Files, QDirIterator::Subdirectories);
    while (all.hasNext())
        appendTo(all.next(), "more\n");
    show("The checkpoint of 5,000 changed files", timesOf(1, [&] { must(files.record(noted, 2)); }));
    show("Previewing their restore", timesOf(3, [&] { must(files.preview(tree, 1)); }));
    show("Restoring them", timesOf(1, [&] { must(files.restore(tree, 1, 2)); }));
}

void timeGitGuard(const QString &folder, const Home &home) {
    std::optional<GitGuard> guard;
    show("The sandbox's look for repositories before a command",
         timesOf(rounds, [&] { guard.emplace(WorkFolder::of(folder, home), ToolSettings()); }));
    show("Its look afterwards", timesOf(rounds, [&] { guard->disarmOthers(); }));
}

// The model answers at once, so each command also waits for the checkpoint of the one before.
void timeTurn(const QString &where, const QString &folder, const Home &home) {
    test::ScriptedServer server(128'000);
    const auto engine = must(Engine::start(home, {"approve=all"}));
    const SessionId session = must(engine->create({.model = server.model(), .folder = folder}));
    QList<double> gaps;
    QList<double> steps;
    QElapsedTimer sinceResult;
    QElapsedTimer sinceRequest;
    server.setHandler([&](const test::ReceivedRequest &request) {
        if (sinceResult.isValid()) {
            gaps += static_cast<double>(sinceResult.nsecsElapsed()) / 1e6;
            steps += static_cast<double>(sinceRequest.nsecsElapsed()) / 1e6;
        }
        sinceRequest.start();
        const ToolCall call{QString::number(request.number), "bash", R"({"command":"echo more >> changing"})"};
        return test::chatReply(gaps.size() < rounds ? test::Answer{.calls = {call}} : test::Answer{.text = "Done."});
    });
    QEventLoop loop;
    QObject::connect(engine.get(), &Engine::happened, &loop, [&](SessionId, const event::Event &event) {
        if (const auto *appended = std::get_if<event::Appended>(&event); appended && appended->entry->as<ToolResult>())
            sinceResult.start();
        if (std::holds_alternative<event::Settled>(event))
            loop.quit();
    });
    engine->perform(session, command::Send{{Text{"Go."}}});
    loop.exec();
    std::ranges::sort(gaps);
    std::ranges::sort(steps);
    show("From a result to the next request, " + where, gaps);
    show("A whole step with a command, " + where, steps);
}

} // namespace
} // namespace coppice::bench

int main(int argc, char **argv) {
    using namespace coppice;
    using namespace coppice::bench;
    const QCoreApplication application(argc, argv);
    const int asked = QCoreApplication::arguments().value(1).toInt();
    const int filesInAFolder = asked > 0 ? asked : 25;
    const QTemporaryDir data;
    const QTemporaryDir repository;
    const QTemporaryDir empty;
    const QString folder = QDir(repository.path()).canonicalPath();
    const Home home = Home::in(data.path());
    std::printf("\n%d files, %d in a folder\n", fileCount, filesInAFolder);
    makeRepository(folder, filesInAFolder);
    timeCheckpoints(folder, home);
    timeGitGuard(folder, home);
    timeRestore(folder, home);
    timeTurn("50,000 files", folder, home);
    timeTurn("empty folder", empty.path(), home);
    // Removing a file mostly waits for the disk.
    QStringList modules;
    for (QDirIterator all(folder, {"module*"}, QDir::Dirs, QDirIterator::Subdirectories); all.hasNext();)
        modules += all.next();
    QThreadPool removers;
    removers.setMaxThreadCount(32);
    for (const QString &module : modules)
        removers.start([module] { QDir(module).removeRecursively(); });
}
