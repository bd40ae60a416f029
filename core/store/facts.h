#pragma once

#include "base/result.h"

namespace coppice {

class Database;

// Small things learnt about the world, such as a server's cache profile. They hold no text of a session.
class Facts {
public:
    explicit Facts(Database &database) : m_database(database) {}

    // Empty if there is none.
    Result<QByteArray> get(const QString &key) const;
    // An empty value removes it.
    Result<void> put(const QString &key, const QByteArray &value);

private:
    Database &m_database;
};

} // namespace coppice
