#include "message_reader.h"

#include "line_reader.h"

#include <chrono>
#include <utility>

namespace coppice::cli {

MessageReader::MessageReader() {
    m_pasting.setSingleShot(true);
    connect(&m_pasting, &QTimer::timeout, this, &MessageReader::flush);
}

void MessageReader::add(const QByteArray &line) {
    m_lines += line;
    awaitMore();
}

void MessageReader::refuse(const Error &error) {
    m_refusal = error;
    awaitMore();
}

void MessageReader::flush() {
    const QByteArrayList lines = std::exchange(m_lines, {});
    if (const std::optional<Error> refusal = std::exchange(m_refusal, {}))
        emit messageRead(failure(*refusal));
    else if (!lines.isEmpty())
        emit messageRead(QString::fromUtf8(lines.join('\n')).trimmed());
}

void MessageReader::awaitMore() {
    if (LineReader::isTerminal())
        m_pasting.start(std::chrono::milliseconds(30));
    else
        flush();
}

} // namespace coppice::cli
