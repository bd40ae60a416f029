#include "interchange/logs/line_reader.h"

#include <QTemporaryFile>

#include <zstd.h>

#include <cstring>

namespace coppice::logs {
namespace {

constexpr qsizetype readSize = 128 * 1024;

// Real logs shrink some ten times. A few kilobytes of zstd can fill a disk.
constexpr qint64 mostGrowth = 1000;
constexpr qint64 harmlessSize = 16'000'000;

// Into a file, so that lines can be read again by their offset.
Result<std::unique_ptr<QFile>> unpacked(QFile &packed) {
    auto plain = std::make_unique<QTemporaryFile>();
    const auto noRoom = [&] {
        return failure(ErrorCode::Storage, u"It cannot be unpacked into a temporary file: "_s + plain->errorString());
    };
    if (!plain->open())
        return noRoom();
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    QByteArray buffer(readSize, Qt::Uninitialized);
    size_t wanted = 0;
    for (QByteArray chunk; !(chunk = packed.read(readSize)).isEmpty();) {
        for (ZSTD_inBuffer in{chunk.constData(), static_cast<size_t>(chunk.size()), 0}; in.pos < in.size;) {
            ZSTD_outBuffer out{buffer.data(), readSize, 0};
            wanted = ZSTD_decompressStream(context.get(), &out, &in);
            if (ZSTD_isError(wanted))
                return failure(ErrorCode::BadInput,
                               u"It is not sound zstd data: %1."_s.arg(QString::fromUtf8(ZSTD_getErrorName(wanted))));
            if (plain->write(buffer.constData(), static_cast<qint64>(out.pos)) < 0)
                return noRoom();
            if (plain->pos() > std::max(harmlessSize, mostGrowth * packed.pos()))
                return failure(
                    ErrorCode::BadInput,
                    u"It unpacks to over %1 times its size. If it is a log, unpack it first."_s.arg(mostGrowth));
        }
    }
    if (wanted != 0)
        return failure(ErrorCode::BadInput, u"Its zstd data is cut short."_s);
    if (!plain->seek(0))
        return noRoom();
    return plain;
}

const char *firstLineEnd(const char *from, const char *to) {
    for (const char ending : {'\n', '\r'})
        if (const void *found = std::memchr(from, ending, to - from))
            to = static_cast<const char *>(found);
    return to;
}

} // namespace

Result<LineReader> LineReader::open(const QString &path, qint64 lineLimit) {
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return failure(ErrorCode::NotFound, u"It cannot be read: %1."_s.arg(file->errorString()));
    if (!path.endsWith(u".zst"))
        return LineReader(std::move(file), lineLimit);
    return unpacked(*file).map([&](std::unique_ptr<QFile> plain) { return LineReader(std::move(plain), lineLimit); });
}

std::optional<LineReader::Line> LineReader::next() {
    constexpr QByteArrayView byteOrderMark = "\xEF\xBB\xBF";
    while (auto line = nextOrBlank()) {
        if (line->text.startsWith(byteOrderMark)) {
            line->text = line->text.sliced(byteOrderMark.size());
            line->span.offset += byteOrderMark.size();
            line->span.size = line->text.size();
        }
        if (line->tooLong || !line->text.trimmed().isEmpty())
            return line;
    }
    return std::nullopt;
}

std::optional<LineReader::Line> LineReader::nextOrBlank() {
    if (m_start == m_end && !refill())
        return std::nullopt;
    if (std::exchange(m_afterCarriageReturn, false) && m_buffer.at(m_start) == '\n')
        ++m_start;

    bool tooLong = false;
    qsizetype length = 0;
    do {
        const char *start = m_buffer.constData() + m_start;
        length = firstLineEnd(start + length, m_buffer.constData() + m_end) - start;
        if (length > m_lineLimit) {
            tooLong = true;
            m_start += std::exchange(length, 0);
        }
    } while (m_start + length == m_end && refill());

    const Line line{{++m_lineNumber, m_bufferOffset + m_start, length},
                    {m_buffer.constData() + m_start, tooLong ? 0 : length},
                    tooLong};
    m_start += length;
    if (m_start < m_end)
        m_afterCarriageReturn = m_buffer.at(m_start++) == '\r';
    return line;
}

bool LineReader::refill() {
    if (m_start > 0) {
        std::memmove(m_buffer.data(), m_buffer.constData() + m_start, m_end - m_start);
        m_bufferOffset += m_start;
        m_end -= std::exchange(m_start, 0);
    }
    if (m_buffer.size() < m_end + readSize + padding)
        m_buffer.resize(m_end + readSize + padding);
    const qint64 got = m_file->read(m_buffer.data() + m_end, readSize);
    if (got < 0)
        m_error = m_file->errorString();
    m_end += std::max(got, qint64{0});
    return got > 0;
}

QByteArrayView LineReader::reread(const LineSpan &span) {
    constexpr qsizetype readAhead = 32 * 1024; // lines are mostly wanted in their order
    const auto isHeld = [&] {
        return span.offset >= m_bufferOffset && span.offset + span.size <= m_bufferOffset + m_end;
    };
    if (!isHeld()) {
        const qsizetype wanted = std::max<qsizetype>(span.size, readAhead);
        if (m_buffer.size() < wanted + padding)
            m_buffer.resize(wanted + padding);
        m_bufferOffset = span.offset;
        m_end = m_file->seek(span.offset) ? m_file->read(m_buffer.data(), wanted) : 0;
    }
    return isHeld() ? QByteArrayView(m_buffer).sliced(span.offset - m_bufferOffset, span.size) : QByteArrayView();
}

} // namespace coppice::logs
