#pragma once

#include "base/text.h"
#include "support/needs.h"

#include <QProcess>
#include <QTcpServer>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <sys/prctl.h>

namespace coppice::test {

// A real Ollama that holds the test model as "small", on a free port. It ends with this object.
class OllamaServer {
public:
    OllamaServer() {
        QTcpServer probe;
        probe.listen(QHostAddress::LocalHost);
        m_address = u"127.0.0.1:%1"_s.arg(probe.serverPort());
    }
    ~OllamaServer() {
        m_server.terminate();
        m_server.waitForFinished();
    }

    // `instructions` join its Modelfile.
    bool start(const QByteArray &instructions = {}) {
        QFile recipe(m_home.filePath(u"Modelfile"_s));
        if (!recipe.open(QIODevice::WriteOnly))
            return false;
        recipe.write("FROM " + testModelPath().toUtf8() + "\nPARAMETER num_thread 1\n" + instructions);
        recipe.close();
        launch(m_server, {u"serve"_s});
        return QTest::qWaitFor([&] { return run({u"list"_s}); }, 60'000) && run({u"create"_s, u"small"_s});
    }

    QString address() const { return m_address; }

private:
    void launch(QProcess &process, const QStringList &arguments) const {
        process.setEnvironment({u"HOME="_s + m_home.path(), u"OLLAMA_HOST="_s + m_address, u"OLLAMA_NO_CLOUD=1"_s});
        process.setWorkingDirectory(m_home.path());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setStandardOutputFile(QProcess::nullDevice());
        process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
        process.start(programPath(u"ollama"_s), arguments);
    }

    bool run(const QStringList &arguments) const {
        QProcess process;
        launch(process, arguments);
        return process.waitForFinished(120'000) && process.exitCode() == 0;
    }

    QTemporaryDir m_home;
    QString m_address;
    QProcess m_server;
};

} // namespace coppice::test

#define COPPICE_NEEDS_OLLAMA()                                                                                         \
    COPPICE_NEEDS(coppice::test::programPath(QStringLiteral("ollama")));                                               \
    COPPICE_NEEDS(coppice::test::testModelPath())
