#pragma once

#include "base/result.h"
#include "support/needs.h"

#include <QProcess>
#include <QTemporaryFile>

namespace coppice::test {

// A real llama-server with the test model, on a free port of this machine. It ends with this object.
class LlamaServer {
public:
    ~LlamaServer();

    // Returns once the model is loaded.
    Result<void> start(const QStringList &flags);

    // Such as "http://127.0.0.1:40123/v1".
    QString baseUrl() const;
    QString log() const;
    qint64 countTokens(const QString &text) const;

private:
    QByteArray ask(const QByteArray &methodAndPath, const QByteArray &body = {}) const;

    QProcess m_process;
    QTemporaryFile m_log;
    quint16 m_port = 0;
};

} // namespace coppice::test

#define COPPICE_NEEDS_LLAMA()                                                                                          \
    COPPICE_NEEDS(coppice::test::programPath(QStringLiteral("llama-server")));                                         \
    COPPICE_NEEDS(coppice::test::testModelPath())
