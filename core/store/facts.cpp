#include "store/facts.h"

#include "store/database.h"

namespace coppice {

Result<QByteArray> Facts::get(const QString &key) const {
    return m_database.read([&] {
        return m_database.first<QByteArray>("SELECT value FROM facts WHERE name = ?", key).value_or(QByteArray());
    });
}

Result<void> Facts::put(const QString &key, const QByteArray &value) {
    return m_database.write([&] {
        if (value.isEmpty())
            m_database.run("DELETE FROM facts WHERE name = ?", key);
        else
            m_database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", key, value);
    });
}

} // namespace coppice
