#pragma once

#include <QByteArray>
#include <QList>

namespace coppice {

// Cuts a stream into server-sent events, or into lines, however its bytes were split on the way.
class EventSplitter {
public:
    struct Event {
        QByteArray name;
        QByteArray data;
    };

    explicit EventSplitter(bool byLines) : m_byLines(byLines) {}

    QList<Event> feed(QByteArrayView bytes);
    // The last event may lack its blank line.
    QList<Event> finish() { return feed("\r\n\n"); }
    // Of the event that has not ended yet.
    qsizetype heldBytes() const { return m_partialLine.size() + m_event.data.size(); }

private:
    void takeLine(QByteArrayView line, QList<Event> &events);

    bool m_byLines;
    QByteArray m_partialLine;
    bool m_afterReturn = false;
    Event m_event;
};

} // namespace coppice
