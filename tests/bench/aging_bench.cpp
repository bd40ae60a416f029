// Whether a turn costs coppice-cli more, in processor time or memory, as its session grows old.
#include "instant_reply.h"
#include "measuring.h"
#include "support/cli.h"
#include "support/scripted_server.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QFile>

using namespace coppice;
using namespace coppice::test;

namespace {

constexpr int turns = 10'000;
constexpr int span = 100; // long enough to hold several compactions

QByteArray fileOfProcess(const QProcess &process, const QString &name) {
    QFile file(u"/proc/%1/%2"_s.arg(process.processId()).arg(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

// Of the engine's thread.
double processorMs(const QProcess &process) {
    return fileOfProcess(process, u"schedstat"_s).split(' ').first().toDouble() / 1e6;
}

double residentMb(const QProcess &process) {
    return fileOfProcess(process, u"statm"_s).split(' ').value(1).toDouble() * 4096 / 1e6;
}

void exchange(QProcess &chat, const Utf8 &text) {
    QEventLoop loop;
    QObject::connect(&chat, &QProcess::finished, &loop, [&] { qFatal("%s", chat.readAllStandardError().constData()); });
    QObject::connect(&chat, &QProcess::readyRead, &loop, [&] {
        while (chat.canReadLine()) {
            const QByteArray line = chat.readLine();
            if (line.startsWith(R"({"type":"error")"))
                qFatal("%s", line.constData());
            if (line.startsWith(R"({"type":"settled")"))
                loop.quit();
        }
    });
    chat.write(R"({"type":"prompt","text":")" + text + "\"}\n");
    loop.exec();
}

} // namespace

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    bench::Prose prose;
    ScriptedServer server(8192);
    server.setHandler([&](const ReceivedRequest &request) { return bench::instantReply(request, prose.next(200)); });

    const Cli cli;
    QProcess chat;
    cli.start(chat, {u"chat"_s, u"--json"_s, u"--base-url"_s, server.baseUrl()});
    double before = 0;
    for (int turn = 1; turn <= turns; ++turn) {
        exchange(chat, prose.next(800));
        if (QList{2 * span, 500, 2000, turns}.contains(turn))
            std::printf("Turns %5d to %5d: %.2f ms of processor time each, %.1f MB resident\n", turn - span + 1, turn,
                        (processorMs(chat) - before) / span, residentMb(chat));
        if (turn % span == 0)
            before = processorMs(chat);
    }
    chat.closeWriteChannel();
    return chat.waitForFinished() ? chat.exitCode() : 1;
}
