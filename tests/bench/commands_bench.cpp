// Each command of coppice-cli that works on the store, from start to exit, on a small store and on a very large one.
#include "coding_session.h"
#include "measuring.h"
#include "settings/home.h"
#include "support/cli.h"
#include "support/scripted_server.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QEventLoop>
#include <QFile>
#include <QFileInfo>

using namespace coppice;
using namespace coppice::bench;
using namespace coppice::test;

namespace {

constexpr int runs = 3;

void runToEnd(const Cli &cli, const QString &command) {
    QProcess process;
    QEventLoop loop;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    cli.start(process, QProcess::splitCommand(command));
    if (process.waitForStarted())
        loop.exec();
    if (process.error() != QProcess::UnknownError || process.exitCode() != 0)
        qFatal("%s: %s", qUtf8Printable(command), process.readAllStandardError().constData());
}

void timeCommands(int sessions, int entriesOfLongest) {
    ScriptedServer server(1'000'000);
    server.setHandler([](const ReceivedRequest &) { return chatReply({.text = "Done."}); });
    const Cli cli;
    const Store store = must(Store::open(Home::in(cli.home()).storeFile()));
    for (int other = 1; other < sessions; ++other)
        storeCodingSession(store, server.model(), 50, other);
    const SessionId longest = storeCodingSession(store, server.model(), entriesOfLongest, 0);
    std::printf("\n%d sessions in %lld MB; ID has %d entries\n", sessions, QFileInfo(store.file()).size() / 1'000'000,
                entriesOfLongest);

    for (const QString &shown : QStringList{"sessions",
                                            "tree ID",
                                            "tree ID --json",
                                            "search refill",
                                            "search \"\"\"token may span\"\"\"",
                                            "inspect ID",
                                            "inspect ID --next",
                                            "inspect ID --body",
                                            "report",
                                            "report --by session --format html",
                                            "export ID",
                                            "export ID --format pi",
                                            "export ID --format markdown",
                                            "export ID --format html",
                                            "backup copy.db",
                                            "doctor --base-url URL",
                                            "chat --base-url URL -p Hello",
                                            "chat --session ID --json",
                                            "chat --session ID",
                                            "chat --session ID -p Hello"}) {
        const QString command =
            QString(shown).replace(u"ID"_s, QString::number(longest)).replace(u"URL"_s, server.baseUrl());
        show(shown, timesOf(runs, [&] {
                 QFile::remove(cli.folder() + u"/copy.db"_s);
                 runToEnd(cli, command);
             }));
    }

    // Only the window does these.
    const EntryId leaf = must(store.sessions().find(longest)).leaf;
    SessionId fork = 0;
    show(u"fork ID"_s, timesOf(1, [&] { fork = must(store.sessions().fork(longest, leaf)); }));
    const QList<std::pair<QString, SessionId>> doomed{{"a short session", 1}, {"the fork", fork}, {"ID", longest}};
    for (const auto &one : doomed) {
        show(u"delete "_s + one.first, timesOf(1, [&] { must(store.trash().deleteSession(one.second)); }));
        show(u"purge it"_s, timesOf(1, [&] { must(store.trash().purge(QDateTime::currentMSecsSinceEpoch())); }));
    }
}

} // namespace

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    timeCommands(20, 200);
    timeCommands(2000, 50'000);
}
