#include "store/departures.h"

#include "session/entry_json.h"
#include "store/blobs.h"

namespace coppice {

Result<void> Departures::put(RequestId request, const Departure &departure) {
    if (departure.bodies.isEmpty())
        return {};
    return m_database.write([&] {
        // A request may end after its entry was purged, and nothing would remove its text then.
        if (!m_database.first("SELECT 1 FROM requests JOIN entries USING (key) WHERE id = ?", request))
            return;
        qint64 place = 0;
        for (const Body &body : departure.bodies)
            m_database.run("INSERT INTO departures VALUES (?, ?, ?)", request, place++,
                           putBlob(m_database, PackedBlob::of(bodyToJson(body))));
        if (const auto &[at, from, bytes] = departure.quotation; bytes > 0)
            m_database.run("INSERT INTO quotations VALUES (?, ?, ?, ?)", request, at, from, bytes);
    });
}

Result<Departure> Departures::of(RequestId request) const {
    return m_database.read([&] {
        Departure departure;
        Query bodies = m_database.query(
            "SELECT hash, zstd FROM departures JOIN blobs ON id = body WHERE request = ? ORDER BY place", request);
        while (bodies.next())
            departure.bodies += takeBody(m_database, bodies);
        Quotation &quotation = departure.quotation;
        if (Query row = m_database.query("SELECT at, start, bytes FROM quotations WHERE request = ?", request);
            row.next())
            row.takeInto(quotation.at, quotation.from, quotation.bytes);
        return departure;
    });
}

} // namespace coppice
