#include "tools/shell/command_output.h"

namespace coppice {
namespace {

constexpr char escape = '\x1B';

bool isPrintable(char byte) {
    return static_cast<uchar>(byte) >= ' ' || byte == '\t' || byte == '\n';
}

// Takes from `rest` the escape sequence whose first byte was just read (ECMA-48), and returns it.
QByteArrayView takeSequence(QByteArrayView &rest) {
    const auto *end = rest.begin();
    const auto skipWhile = [&](auto within) { end = std::find_if_not(end, rest.end(), within); };
    if (rest.startsWith('[')) {
        ++end;
        skipWhile([](char byte) { return byte >= ' ' && byte < '@'; });
    } else if (rest.startsWith(']')) { // a title or a link, up to a bell or the next escape
        skipWhile([](char byte) { return byte != '\a' && byte != escape && byte != '\n'; });
    } else {
        skipWhile([](char byte) { return byte >= ' ' && byte < '0'; });
    }
    if (end != rest.end() && *end > ' ')
        ++end;
    const QByteArrayView sequence(rest.begin(), end);
    rest = rest.sliced(sequence.size());
    return sequence;
}

// The text so far, and a cursor that may have gone back to draw over its end.
class Screen {
public:
    explicit Screen(qsizetype bytes) { m_text.reserve(bytes); }

    void write(QByteArrayView text) {
        if (text.isEmpty())
            return;
        if (std::exchange(m_returned, false) && !text.startsWith('\n'))
            m_text.truncate(m_text.lastIndexOf('\n') + 1);
        m_text += text;
    }
    void returnCarriage() { m_returned = true; }
    void backspace() {
        if (!m_text.isEmpty() && !m_text.endsWith('\n'))
            m_text.chop(std::max<qsizetype>(1, lastCharacterBytes()));
    }
    void moveUp(int lines) {
        qsizetype start = m_text.lastIndexOf('\n');
        for (; lines > 0 && start >= 0; --lines)
            start = start == 0 ? -1 : m_text.lastIndexOf('\n', start - 1);
        m_text.truncate(start + 1);
    }
    const QByteArray &text() const { return m_text; }

private:
    qsizetype lastCharacterBytes() const {
        const QByteArray end = m_text.right(4);
        return end.size() - headOf(end, end.size() - 1).size();
    }

    QByteArray m_text;
    bool m_returned = false;
};

void obey(Screen &screen, QByteArrayView sequence) {
    if (!sequence.startsWith('['))
        return;
    const int count = std::max(1, sequence.size() > 2 ? sequence.sliced(1).chopped(1).toInt() : 1);
    if (sequence.endsWith('A') || sequence.endsWith('F'))
        screen.moveUp(count);
    else if (sequence.endsWith('G') && count == 1)
        screen.returnCarriage();
}

} // namespace

Utf8 cleanTerminalOutput(QByteArrayView bytes) {
    Screen screen(bytes.size());
    while (!bytes.isEmpty()) {
        const qsizetype printable =
            std::ranges::find_if_not(bytes, [](char byte) { return isPrintable(byte); }) - bytes.begin();
        screen.write(bytes.first(printable));
        if (printable == bytes.size())
            break;
        const char control = bytes[printable];
        bytes = bytes.sliced(printable + 1);
        if (control == escape)
            obey(screen, takeSequence(bytes));
        else if (control == '\r')
            screen.returnCarriage();
        else if (control == '\b')
            screen.backspace();
        else if (control == '\0') // the separator of find -print0 and git -z
            screen.write("\n");
    }
    return toValidUtf8(screen.text());
}

void CommandOutput::append(const QByteArray &bytes) {
    m_total += bytes.size();
    const qsizetype forHead = std::min(bytes.size(), m_room - m_head.size());
    m_head += QByteArrayView(bytes).first(forHead);
    if (forHead == bytes.size())
        return;
    constexpr qsizetype smallChunk = 4096;
    if (m_tail.empty() || m_tail.back().size() >= smallChunk)
        m_tail.emplace_back();
    m_tail.back() += bytes.mid(forHead);
    m_tailBytes += bytes.size() - forHead;
    while (m_tailBytes - m_tail.front().size() >= m_room) {
        m_tailBytes -= m_tail.front().size();
        m_tail.pop_front();
    }
}

Utf8 CommandOutput::text() const {
    QByteArray tail;
    tail.reserve(m_tailBytes);
    for (const QByteArray &chunk : m_tail)
        tail += chunk;
    if (m_total <= 2 * m_room)
        return cleanTerminalOutput(m_head + tail);
    tail = tailOf(tail, m_room);
    const QByteArray cut = QByteArray::number(m_total - m_head.size() - tail.size());
    return cleanTerminalOutput(m_head) + "\n[" + cut + " bytes of output were cut here.]\n" + cleanTerminalOutput(tail);
}

} // namespace coppice
