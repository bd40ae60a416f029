#include "net/event_splitter.h"

#include <algorithm>
#include <utility>

namespace coppice {

QList<EventSplitter::Event> EventSplitter::feed(QByteArrayView bytes) {
    QList<Event> events;
    for (const char *start = bytes.begin(); start != bytes.end();) {
        if (std::exchange(m_afterReturn, false) && *start == '\n') {
            ++start;
            continue;
        }
        const char *end = std::find_if(start, bytes.end(), [](char byte) { return byte == '\n' || byte == '\r'; });
        m_partialLine.append(start, end - start);
        if (end == bytes.end())
            break;
        takeLine(m_partialLine, events);
        m_partialLine.resize(0);
        m_afterReturn = *end == '\r';
        start = end + 1;
    }
    return events;
}

void EventSplitter::takeLine(QByteArrayView line, QList<Event> &events) {
    if (line.startsWith("\xEF\xBB\xBF"))
        line = line.sliced(3);
    if (m_byLines)
        m_event.data = line.toByteArray();
    else if (line.startsWith("data:"))
        m_event.data.append(line.sliced(5)).append('\n');
    else if (line.startsWith("event:"))
        m_event.name = line.sliced(6).trimmed().toByteArray();

    if (m_byLines || line.isEmpty()) {
        Event event = std::exchange(m_event, {});
        event.data = std::move(event.data).trimmed();
        if (!event.data.isEmpty())
            events += std::move(event);
    }
}

} // namespace coppice
