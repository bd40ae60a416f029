// Each command of coppice-cli and each thing that a chat can do, from start to exit, on a small input and on one that
// is ten times the usual size. The model answers at once, so all of the time is Coppice's.
#include "coding_session.h"
#include "instant_reply.h"
#include "measuring.h"
#include "settings/home.h"
#include "support/cli.h"
#include "support/scripted_mcp.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QEventLoop>
#include <QFile>
#include <QFileInfo>

using namespace coppice;
using namespace coppice::bench;
using namespace coppice::test;

namespace {

struct InputSize {
    int sessions;
    int entries; // of the longest session
    int files;   // in the folder
    int textBytes;
    int mcpTools;
};

constexpr InputSize smallInput{20, 200, 100, 10'000, 5};
constexpr InputSize largeInput{2000, 50'000, 10'000, 1'000'000, 500};
constexpr int runs = 3;

// Gives the standard output. Cli::run would do, but it polls for the end.
QByteArray runToEnd(const Cli &cli, const QString &command, const QByteArray &input = {}) {
    QProcess process;
    QEventLoop loop;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    cli.start(process, QProcess::splitCommand(command));
    process.write(input);
    process.closeWriteChannel();
    if (process.waitForStarted())
        loop.exec();
    QByteArray output = process.readAllStandardOutput();
    if (process.error() != QProcess::UnknownError || process.exitCode() != 0 || output.contains(R"({"type":"error")"))
        qFatal("%s: %s%s", qUtf8Printable(command), output.right(2000).constData(),
               process.readAllStandardError().constData());
    return output;
}

void expect(const QByteArray &text, const char *part) {
    if (!text.contains(part))
        qFatal("No %s in: %s", part, text.right(2000).constData());
}

QByteArray jsonLine(const QJsonObject &object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
}

QByteArray promptLine(const QString &text) {
    return jsonLine({{"type", "prompt"}, {"text", text}});
}

void writeFile(const QString &path, const QByteArray &content) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Could not write %s", qUtf8Printable(path));
}

// A user's store, settings and project, and the server that they name.
struct Desk {
    explicit Desk(const InputSize &inputSize) : size(inputSize) {
        server.setHandler(
            [](const ReceivedRequest &request) { return instantReply(request, "Done." + sampleMarkdown(400, 0)); });
        const QJsonObject servers{{"box", QJsonObject{{"baseUrl", server.baseUrl()}}}};
        writeFile(Home::in(cli.home()).settingsFile(),
                  jsonLine({{"model", "box/scripted"}, {"servers", servers}, {"approve", "all"}}));
        for (int other = 1; other < size.sessions; ++other)
            storeCodingSession(store, server.model(), 50, other);
        longest = storeCodingSession(store, server.model(), size.entries, 0);
        for (int file = 0; file < size.files; ++file)
            writeFile(cli.folder() + u"/src/%1/%2.md"_s.arg(file / 25).arg(file), sampleMarkdown(4000, file));
    }

    // ID stands for the longest session.
    QByteArray run(const QString &command, const QByteArray &input = {}) const {
        return runToEnd(cli, QString(command).replace(u" ID"_s, u" %1"_s.arg(longest)), input);
    }

    // A new session in which the model makes one call.
    QByteArray call(const QString &tool, const QJsonObject &arguments, const QString &options = {}) {
        server.enqueue(chatReply({.calls = {{u"1"_s, tool, jsonLine(arguments)}}, .pieceSize = 4096}));
        return run(u"chat --json "_s + options, promptLine(u"Go"_s));
    }

    InputSize size;
    ScriptedServer server{1'000'000};
    Cli cli;
    Store store = must(Store::open(Home::in(cli.home()).storeFile()));
    SessionId longest = 0;
};

void timeCommands(const Desk &desk, const QStringList &commands) {
    for (const QString &command : commands)
        show(command, timesOf(runs, [&] { desk.run(command); }));
}

void timeRecords(const Desk &desk) {
    timeCommands(desk, {"sessions", "tree ID", "tree ID --json", "search refill", R"(search """token may span""")",
                        "inspect ID", "inspect ID --next", "inspect ID --body", "report", "report --format csv",
                        "report --by session --format html"});
}

void timeInterchange(const Desk &desk) {
    timeCommands(desk, {"export ID --format markdown", "export ID --format html"});
    for (const QString &format : {u"coppice"_s, u"pi"_s}) {
        const QString log = desk.cli.userHome() + u"/%1.jsonl"_s.arg(format);
        show(u"export ID --format "_s + format,
             timesOf(runs, [&] { writeFile(log, desk.run(u"export ID --format "_s + format)); }));
        const Cli empty;
        for (const QString &what : {u"import that"_s, u"import it again"_s})
            show(what, timesOf(1, [&] { runToEnd(empty, uR"(import "%1")"_s.arg(log)); }));
    }
    show(u"backup"_s, timesOf(1, [&] { desk.run(uR"(backup "%1/copy.db")"_s.arg(desk.cli.userHome())); }));
}

void timeChat(const Desk &desk) {
    timeCommands(desk, {"chat -p Hello", "chat --session ID", "chat --session ID -p Hello"});
    const QByteArray paste = promptLine(QString::fromUtf8(sampleMarkdown(desk.size.textBytes, 1)));
    show(u"chat: paste the text"_s, timesOf(runs, [&] { desk.run(u"chat --json"_s, paste); }));

    const QString resume = u"chat --json --session ID"_s;
    show(u"chat: retry"_s, timesOf(runs, [&] { expect(desk.run(resume, jsonLine({{"type", "retry"}})), "Done."); }));
    show(u"chat: compact"_s, timesOf(1, [&] { expect(desk.run(resume, jsonLine({{"type", "compact"}})), "rewrite"); }));
    const QByteArray branch = jsonLine({{"type", "goto"}, {"entry", desk.size.entries / 2}}) + promptLine(u"Hello"_s);
    show(u"chat: branch from the middle"_s, timesOf(runs, [&] { expect(desk.run(resume, branch), "Done."); }));
}

void timeTools(Desk &desk) {
    const QString text = QString::fromUtf8("Draft 0\n" + sampleMarkdown(desk.size.textBytes, 2));
    const auto timeCall = [&](const QString &what, int times, const QString &tool, const QJsonObject &arguments) {
        show(u"chat: "_s + what, timesOf(times, [&] { desk.call(tool, arguments); }));
        return desk.server.requests().last().body;
    };
    expect(timeCall("the folder's first command", 1, "bash", {{"command", "echo $((6 * 7))nd"}}), "42nd");
    timeCall("a later command", runs, "bash", {{"command", "true"}});
    timeCall("write the text", 1, "write", {{"path", "text.md"}, {"content", text}});
    timeCall("edit it", 1, "edit", {{"path", "text.md"}, {"old_text", "Draft 0"}, {"new_text", "Draft 1"}});
    expect(timeCall("read it", runs, "read", {{"path", "text.md"}}), "Draft 1");
    expect(timeCall("a command that prints it", runs, "bash", {{"command", "cat text.md"}}), "Draft 1");
}

void timeRestore(Desk &desk) {
    const QByteArray said = desk.call(u"bash"_s, {{"command", "sed -i 1d src/*/*0.md"}});
    const QString resume =
        u"chat --json --session "_s + QJsonDocument::fromJson(said.left(said.indexOf('\n')))["session"].toString();
    const QByteArray back = jsonLine({{"type", "goto"}, {"entry", 1}});
    const auto timeOrder = [&](const QString &what, const QByteArray &lines, const char *answer) {
        show(u"chat: "_s + what, timesOf(1, [&] { expect(desk.run(resume, lines), answer); }));
    };
    timeOrder("preview a tenth of the files", back + jsonLine({{"type", "preview_restore"}}), "src/0/10.md");
    timeOrder("restore them", back + jsonLine({{"type", "restore"}}), R"("undone":false)");
    timeOrder("undo that", jsonLine({{"type", "unrestore"}}), R"("undone":true)");
}

void timeServers(Desk &desk) {
    writeFile(desk.cli.folder() + u"/.coppice/settings.json"_s, jsonLine({{"approve", "all"}}));
    timeCommands(desk,
                 {"trust", "models", "doctor", "probe --yes", "trial --yes --pause 0 --strategy background-replay"});

    QStringList names;
    for (int tool = 0; tool < desk.size.mcpTools; ++tool)
        names += u"tool%1"_s.arg(tool);
    const ScriptedMcp mcp(names);
    desk.run(u"mcp --add"_s, jsonLine({{"mcpServers", QJsonObject{{"box", QJsonObject{{"url", mcp.url()}}}}}}));
    timeCommands(desk, {"mcp"});
    show(u"chat: call an MCP tool"_s, timesOf(runs, [&] { desk.call("mcp__box__tool1", {}, "--wait-for-mcp"); }));
    expect(desk.server.requests().last().body, "Did tool1");
}

// Only the window does these, so they are timed in the store.
void timeForkAndDeletion(const Desk &desk) {
    const Store &store = desk.store;
    const EntryId leaf = must(store.sessions().find(desk.longest)).leaf;
    SessionId fork = 0;
    show(u"fork ID"_s, timesOf(1, [&] { fork = must(store.sessions().fork(desk.longest, leaf)); }));
    const QList<std::pair<QString, SessionId>> doomed{{"a short session", 1}, {"the fork", fork}, {"ID", desk.longest}};
    for (const auto &one : doomed) {
        show(u"delete "_s + one.first, timesOf(1, [&] { must(store.trash().deleteSession(one.second)); }));
        show(u"purge it"_s, timesOf(1, [&] { must(store.trash().purge(QDateTime::currentMSecsSinceEpoch())); }));
    }
}

} // namespace

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    for (const InputSize &size : {smallInput, largeInput}) {
        Desk desk(size);
        std::printf("\n%d sessions in %lld MB, and ID has %d entries; %d files; a text of %d kB; %d MCP tools\n",
                    size.sessions, QFileInfo(desk.store.file()).size() / 1'000'000, size.entries, size.files,
                    size.textBytes / 1000, size.mcpTools);
        timeRecords(desk);
        timeInterchange(desk);
        timeChat(desk);
        timeTools(desk);
        timeRestore(desk);
        timeServers(desk);
        timeForkAndDeletion(desk);
    }
}
