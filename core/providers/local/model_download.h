#pragma once

#include "base/result.h"
#include "net/http_call.h"
#include "providers/local/engine_status.h"

#include <QFile>
#include <QFuture>
#include <QLockFile>

namespace coppice {

// Fetches one file of a Hugging Face repository, going on from where an earlier try ended. The file appears under its
// name only once its SHA-256 is the published one. Destroying the download pauses it and reports nothing.
class ModelDownload : public QObject {
    Q_OBJECT

public:
    ModelDownload(QNetworkAccessManager &network, QString url, const QString &target, QObject *parent);
    ~ModelDownload() override;

signals:
    void progressed(const coppice::EngineStatus &status);
    void finished(const std::optional<coppice::Error> &error);

private:
    void readPointer(const HttpResponse &response);
    void transfer();
    void write(HttpCall &call, const QByteArray &bytes);
    void verify();
    void fail(const QString &cause);

    QNetworkAccessManager &m_network;
    QString m_url;
    QString m_target;
    QFile m_part;
    QLockFile m_lock;
    QByteArray m_sha256;
    qint64 m_size = 0;
    bool m_hasWritten = false;
    QFuture<QByteArray> m_hashing;
};

} // namespace coppice
