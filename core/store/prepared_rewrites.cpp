#include "store/prepared_rewrites.h"

#include "session/entry_json.h"
#include "store/database.h"

namespace coppice {

Result<QHash<EntryId, Rewrite>> PreparedRewrites::of(SessionId session) const {
    return m_database.read([&] {
        QHash<EntryId, Rewrite> rewrites;
        Query rows = m_database.query("SELECT key, json FROM prepared_rewrites WHERE key BETWEEN ? AND ?",
                                      keyOf(session, 0), keyOf(session, highestEntry));
        while (rows.next()) {
            const EntryId lastCovered = entryOfKey(rows.take());
            const Body body = valueOf(bodyFromJson(rows.take<QByteArray>()));
            if (const auto *rewrite = std::get_if<Rewrite>(&body))
                rewrites.insert(lastCovered, *rewrite);
        }
        return rewrites;
    });
}

Result<void> PreparedRewrites::put(SessionId session, EntryId lastCovered, const Rewrite &rewrite) {
    return m_database.write([&] {
        m_database.run("INSERT OR REPLACE INTO prepared_rewrites VALUES (?, ?)", keyOf(session, lastCovered),
                       bodyToJson(rewrite));
    });
}

Result<void> PreparedRewrites::drop(SessionId session, EntryId lastCovered) {
    return m_database.write(
        [&] { m_database.run("DELETE FROM prepared_rewrites WHERE key = ?", keyOf(session, lastCovered)); });
}

} // namespace coppice
