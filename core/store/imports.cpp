#include "store/imports.h"

#include "store/database.h"

#include <QDataStream>
#include <QIODevice>

namespace coppice {

Result<Imports::FileStates> Imports::files() const {
    return m_database.read([&] {
        FileStates states;
        for (Query rows = m_database.query("SELECT path, state FROM imported_files"); rows.next();) {
            const auto path = rows.take<quint64>();
            states.insert(path, rows.take<quint64>());
        }
        return states;
    });
}

Result<void> Imports::noteFiles(const FileStates &files) {
    return m_database.write([&] {
        for (auto file = files.begin(); file != files.end(); ++file)
            m_database.run("INSERT OR REPLACE INTO imported_files VALUES (?, ?)", file.key(), file.value());
    });
}

Result<Imports::Marks> Imports::marks(SessionId session) const {
    return m_database.read([&] {
        Marks marks;
        for (Query rows =
                 m_database.query("SELECT marks FROM imported_marks WHERE session = ? ORDER BY rowid", session);
             rows.next();) {
            for (QDataStream pairs(rows.take<QByteArray>()); !pairs.atEnd();) {
                quint64 mark = 0;
                pairs >> mark;
                pairs >> marks[mark];
            }
        }
        return marks;
    });
}

Result<void> Imports::addMarks(SessionId session, const Marks &marks) {
    if (marks.isEmpty())
        return {};
    QByteArray bytes;
    QDataStream pairs(&bytes, QIODevice::WriteOnly);
    for (auto mark = marks.begin(); mark != marks.end(); ++mark)
        pairs << mark.key() << mark.value();
    return m_database.write([&] { m_database.run("INSERT INTO imported_marks VALUES (?, ?)", session, bytes); });
}

Result<Imports::Provenance> Imports::provenance(SessionId session) const {
    return m_database.read([&] {
        const auto origin = m_database.first<QByteArray>("SELECT hash FROM origins WHERE session = ?", session);
        return Provenance{origin.value_or(QByteArray()), valueOf(marks(session))};
    });
}

Result<void> Imports::adopt(SessionId session, const Provenance &provenance) {
    return m_database.write([&] {
        if (provenance.origin.isEmpty() || m_database.first("SELECT 1 FROM origins JOIN sessions ON id = session "
                                                            "WHERE hash = ? AND id != ? AND deleted_at IS NULL",
                                                            provenance.origin, session))
            return;
        m_database.run("INSERT OR REPLACE INTO origins VALUES (?, ?)", provenance.origin, session);
        Marks fresh = provenance.marks;
        fresh.removeIf([known = valueOf(marks(session))](const auto &mark) { return known.contains(mark.key()); });
        valueOf(addMarks(session, fresh));
    });
}

Result<bool> Imports::hasRequest(quint64 origin) const {
    return m_database.read(
        [&] { return m_database.first("SELECT 1 FROM requests WHERE origin = ?", origin).has_value(); });
}

} // namespace coppice
