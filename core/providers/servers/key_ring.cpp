#include "providers/servers/key_ring.h"

#include "base/futures.h"
#include "providers/services.h"

#include <QRegularExpression>

#include <qt6keychain/keychain.h>

namespace coppice {
namespace {

QString keychainService() {
    return u"Coppice"_s;
}

QString keyAddress(const QString &baseUrl) {
    return baseUrlFrom(baseUrl).value_or(baseUrl);
}

// The variable of a local service goes to one that was recognised on this computer, and to no other.
QString keyVariableOf(const Server &server) {
    const Service &service = serviceNamed(server.service);
    const bool isOwn = service.place != Service::Place::Hosted && isOnThisComputer(server.baseUrl);
    return server.keyVariable.isEmpty() && isOwn ? service.keyVariable : server.keyVariable;
}

Error keychainError(const QKeychain::Job &job) {
    return {ErrorCode::Authentication,
            u"The system keychain cannot be used (%1). Unlock it, or put the key in an environment variable and name "
            u"that as the server's key variable."_s.arg(job.errorString())};
}

} // namespace

Result<QByteArray> keyFrom(const QString &pasted) {
    static const QRegularExpression wrapping(uR"(^[\s\p{Z}\p{Cf}"']*(Bearer\s+)?|[\s\p{Z}\p{Cf}"']+$)"_s);
    static const QRegularExpression foreign(u"[^ -~]"_s);
    constexpr qsizetype longestKey = 16'000;
    if (pasted.size() > longestKey)
        return failure(ErrorCode::Authentication, u"A key may have %1 characters. Paste it again."_s.arg(longestKey));
    const QString key = QString(pasted).remove(wrapping);
    if (key.contains(foreign))
        return failure(ErrorCode::Authentication,
                       u"The key has a line break or another character that no key has. Paste it again."_s);
    return key.toLatin1();
}

void KeyRing::remember(const QString &baseUrl, const QString &key) {
    if (!key.isEmpty())
        m_keys[keyAddress(baseUrl)] = key;
}

void KeyRing::find(const Server &server, QObject *context, const std::function<void(const Result<QByteArray> &)> &use) {
    const QString address = keyAddress(server.baseUrl);
    const QString inEnvironment = qEnvironmentVariable(keyVariableOf(server).toLocal8Bit());
    if (m_keys.contains(address) || !server.keychain) {
        use(keyFrom(m_keys.value(address, inEnvironment)));
        return;
    }
    auto *job = new QKeychain::ReadPasswordJob(keychainService(), this);
    job->setKey(address);
    connect(job, &QKeychain::Job::finished, context, [this, job, address, inEnvironment, use] {
        if (job->error() == QKeychain::NoError)
            use(keyFrom(m_keys[address] = job->textData()));
        else if (job->error() == QKeychain::EntryNotFound || !inEnvironment.isEmpty())
            use(keyFrom(inEnvironment));
        else
            use(failure(keychainError(*job)));
    });
    job->start();
}

QFuture<Result<void>> KeyRing::save(const QString &baseUrl, const QByteArray &key) {
    const Pending<Result<void>> pending;
    const QString address = keyAddress(baseUrl);
    QKeychain::Job *job = nullptr;
    if (key.isEmpty()) {
        job = new QKeychain::DeletePasswordJob(keychainService(), this);
    } else {
        auto *write = new QKeychain::WritePasswordJob(keychainService(), this);
        write->setTextData(QString::fromLatin1(key));
        job = write;
    }
    job->setKey(address);
    connect(job, &QKeychain::Job::finished, this, [this, job, address, pending] {
        m_keys.remove(address);
        const bool failed = job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound;
        pending.fulfil(failed ? failure(keychainError(*job)) : Result<void>());
    });
    job->start();
    return pending.future();
}

} // namespace coppice
