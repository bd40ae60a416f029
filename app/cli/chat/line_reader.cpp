#include "line_reader.h"

#include "agent/gate.h"

#include <QByteArrayList>

#include <array>
#include <csignal>

#include <fcntl.h>
#include <unistd.h>

namespace coppice::cli {
namespace {

constexpr qsizetype longestTerminalLine = 4095; // the kernel drops the rest without a word

} // namespace

LineReader::LineReader() : m_notifier(STDIN_FILENO, QSocketNotifier::Read) {
    m_notifier.setEnabled(false);
    connect(&m_notifier, &QSocketNotifier::activated, this, &LineReader::readSome);
}

bool LineReader::isTerminal() {
    return ::isatty(STDIN_FILENO) == 1;
}

void LineReader::readSome() {
    std::array<char, 65'536> buffer;
    const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    if (count <= 0) {
        m_notifier.setEnabled(false);
        if (!m_partial.isEmpty())
            endLine();
        m_ended = true;
        emit ended();
        return;
    }
    QByteArrayList pieces = QByteArray(buffer.data(), count).split('\n');
    const QByteArray unfinished = pieces.takeLast();
    for (const QByteArray &piece : std::as_const(pieces)) {
        lengthenLine(piece);
        endLine();
    }
    lengthenLine(unfinished);
}

void LineReader::lengthenLine(const QByteArray &piece) {
    if (m_skipsLine)
        return;
    m_partial += piece;
    if (m_partial.size() <= largestMessage)
        return;
    m_partial.clear();
    m_skipsLine = true;
    emit lineRefused(
        {ErrorCode::BadInput, u"Skipped a line of input of over %1 MB."_s.arg(largestMessage / 1'000'000)});
}

void LineReader::endLine() {
    if (std::exchange(m_skipsLine, false))
        return;
    QByteArray line = std::exchange(m_partial, {});
    if (line.size() >= longestTerminalLine && isTerminal()) {
        emit lineRefused({ErrorCode::BadInput,
                          u"Not sent: a terminal cuts a line at 4 kB. Put the text in a file, or pipe it in."_s});
        return;
    }
    if (line.endsWith('\r'))
        line.chop(1);
    emit lineRead(line);
}

} // namespace coppice::cli
