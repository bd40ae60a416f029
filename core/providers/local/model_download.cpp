#include "providers/local/model_download.h"

#include "base/futures.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QStorageInfo>
#include <QtConcurrentRun>

namespace coppice {
namespace {

constexpr std::chrono::seconds downloadPatience{60};

void hashFile(QPromise<QByteArray> &promise, const QString &path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (file.open(QIODevice::ReadOnly))
        while (!promise.isCanceled() && !file.atEnd() && file.error() == QFile::NoError)
            hash.addData(file.read(1 << 20));
    promise.addResult(hash.result().toHex());
}

QString cannotWrite(const QFile &file) {
    return u"%1 cannot be written (%2)"_s.arg(file.fileName(), file.errorString());
}

} // namespace

ModelDownload::ModelDownload(QNetworkAccessManager &network, QString url, const QString &target, QObject *parent)
    : QObject(parent),
      m_network(network),
      m_url(std::move(url.replace(u"/blob/"_s, u"/resolve/"_s))), // a browser shows the address of its page
      m_target(target),
      m_part(target + u".part"_s),
      m_lock(target + u".lock"_s) {
    // The repository itself holds only a pointer, with the size and the hash.
    const QUrl pointer(QString(m_url).replace(u"/resolve/"_s, u"/raw/"_s));
    fetch(m_network, {.url = pointer, .patience = downloadPatience, .followsRedirects = true}, this,
          [this](const HttpResponse &response) { readPointer(response); });
}

ModelDownload::~ModelDownload() {
    m_hashing.cancel();
}

void ModelDownload::readPointer(const HttpResponse &response) {
    static const QRegularExpression layout(uR"(oid sha256:([0-9a-f]{64})\s+size (\d+))"_s);
    const auto pointer = layout.match(QString::fromLatin1(response.body.left(1024)));
    if (!response.succeeded() || !pointer.hasMatch()) {
        fail(response.succeeded() ? u"no checksum is published for it"_s : response.cause());
        return;
    }
    m_sha256 = pointer.captured(1).toLatin1();
    m_size = pointer.captured(2).toLongLong();

    const QString folder = QFileInfo(m_target).path();
    QDir().mkpath(folder);
    m_lock.setStaleLockTime(0);
    if (!m_lock.tryLock() && m_lock.error() == QLockFile::LockFailedError)
        fail(u"another Coppice is downloading it"_s);
    else if (!m_part.open(QIODevice::Append))
        fail(cannotWrite(m_part));
    else if (QStorageInfo(folder).bytesAvailable() < m_size - m_part.size())
        fail(u"it needs %1 MB, which %2 does not have free"_s.arg(m_size / 1'000'000).arg(folder));
    else if (m_part.size() >= m_size)
        verify();
    else
        transfer();
}

void ModelDownload::transfer() {
    const qint64 resumedAt = m_part.size();
    const HttpHeaders headers{{"range", "bytes=" + QByteArray::number(resumedAt) + '-'},
                              {"accept-encoding", "identity"}};
    auto *call = new HttpCall(m_network,
                              {.url = QUrl(m_url),
                               .headers = headers,
                               .patience = downloadPatience,
                               .streams = true,
                               .followsRedirects = true},
                              this);
    m_hasWritten = false;
    connect(call, &HttpCall::received, this, [this, call](const QByteArray &bytes) { write(*call, bytes); });
    connect(call, &HttpCall::finished, this, [this, call, resumedAt](const HttpResponse &response) {
        call->deleteLater();
        if (m_part.size() >= m_size)
            verify();
        else if (m_part.size() > resumedAt)
            transfer();
        else
            fail(response.succeeded() ? u"the server sent only a part of it"_s : response.cause());
    });
}

void ModelDownload::write(HttpCall &call, const QByteArray &bytes) {
    if (!std::exchange(m_hasWritten, true) && call.status() != 206)
        m_part.resize(0); // The server ignored the range.
    const qint64 before = m_part.size();
    if (m_part.write(bytes) != bytes.size() || !m_part.flush()) {
        call.abort();
        fail(cannotWrite(m_part));
    } else if (m_part.size() > m_size) {
        call.abort();
        verify();
    } else if (m_part.size() * 1000 / m_size > before * 1000 / m_size) {
        emit progressed({EngineStatus::Stage::Downloading, m_part.size(), m_size});
    }
}

void ModelDownload::verify() {
    m_part.close();
    emit progressed({EngineStatus::Stage::Checking});
    m_hashing = QtConcurrent::run(hashFile, m_part.fileName());
    whenReady(m_hashing, this, [this](const QByteArray &sha256) {
        if (sha256 != m_sha256) {
            m_part.remove();
            fail(u"what arrived does not match its checksum, and was deleted"_s);
        } else if (!m_part.rename(m_target)) {
            fail(cannotWrite(m_part));
        } else {
            emit finished({});
        }
    });
}

void ModelDownload::fail(const QString &cause) {
    m_lock.unlock();
    emit finished(Error{ErrorCode::Unreachable, u"Cannot download %1: %2. Try again, or choose a GGUF file of your "
                                                u"own."_s.arg(m_url, cause)});
}

} // namespace coppice
