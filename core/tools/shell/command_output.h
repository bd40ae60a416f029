#pragma once

#include "base/text.h"

#include <deque>

namespace coppice {

// What a terminal would be left showing: no colour codes, no control characters, and only the last state of a line
// that was redrawn.
Utf8 cleanTerminalOutput(QByteArrayView bytes);

// Holds the head and the tail of what a command prints, however much that is.
class CommandOutput {
public:
    explicit CommandOutput(qsizetype bytesAtEachEnd = qsizetype{4} << 20) : m_room(bytesAtEachEnd) {}

    void append(const QByteArray &bytes);
    qint64 totalBytes() const { return m_total; }
    // Cleaned, with a note where the middle was cut.
    Utf8 text() const;

private:
    qsizetype m_room;
    qint64 m_total = 0;
    QByteArray m_head;
    std::deque<QByteArray> m_tail;
    qsizetype m_tailBytes = 0;
};

} // namespace coppice
