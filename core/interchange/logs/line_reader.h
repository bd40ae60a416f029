#pragma once

#include "interchange/logs/log.h"

#include <QFile>

namespace coppice::logs {

// Well above the longest real lines, which hold a compacted history with its images.
constexpr qint64 longestLine = qint64{256} << 20;

// Splits a file into lines, whichever way they end, holding only one at a time.
class LineReader {
public:
    struct Line {
        LineSpan span;
        QByteArrayView text; // valid until the next call, and followed by `padding` readable bytes
        bool tooLong = false;
    };
    static constexpr qsizetype padding = 64;

    // A file whose name ends in .zst is unpacked first.
    static Result<LineReader> open(const QString &path, qint64 lineLimit = longestLine);

    // The next line that is not blank, without a byte-order mark.
    std::optional<Line> next();
    // Reads a line once more. This ends the use of next().
    QByteArrayView reread(const LineSpan &span);

    // Empty unless reading stopped before the end.
    QString error() const { return m_error; }

private:
    LineReader(std::unique_ptr<QFile> file, qint64 lineLimit) : m_file(std::move(file)), m_lineLimit(lineLimit) {}

    std::optional<Line> nextOrBlank();
    bool refill();

    std::unique_ptr<QFile> m_file;
    qint64 m_lineLimit;
    QString m_error;
    QByteArray m_buffer;
    qsizetype m_start = 0; // of the bytes that are read but not yet handed out
    qsizetype m_end = 0;
    qint64 m_bufferOffset = 0; // in the file
    qint64 m_lineNumber = 0;
    bool m_afterCarriageReturn = false;
};

} // namespace coppice::logs
