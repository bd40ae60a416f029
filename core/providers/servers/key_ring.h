#pragma once

#include "providers/servers/server.h"

#include <QFuture>
#include <QHash>
#include <QObject>

#include <functional>

namespace coppice {

// A key as people paste it, without the line end, the quotes or the "Bearer" that came along.
Result<QByteArray> keyFrom(const QString &pasted);

// Keys live in the environment or the system keychain, and in this object's memory. Each belongs to one address.
class KeyRing : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    // For as long as the program runs.
    void remember(const QString &baseUrl, const QString &key);
    // Calls `use` at once, unless the keychain must be asked. The key is empty if there is none.
    void find(const Server &server, QObject *context, const std::function<void(const Result<QByteArray> &)> &use);
    // An empty key removes the saved one.
    QFuture<Result<void>> save(const QString &baseUrl, const QByteArray &key);

private:
    QHash<QString, QString> m_keys; // by base URL
};

} // namespace coppice
