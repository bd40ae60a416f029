#include "tools/files/page.h"

#include "tools/files/text_file.h"

#include <QIODevice>

namespace coppice {
namespace {

// Passes up to `lines` line ends, moving `at` behind the last one, and says how many.
qint64 passLines(const QByteArray &bytes, qsizetype &at, qint64 lines) {
    qint64 passed = 0;
    for (qsizetype end = 0; passed < lines && (end = bytes.indexOf('\n', at)) >= 0; ++passed)
        at = end + 1;
    return passed;
}

// The bytes from the start of the wanted line: more than a page of them, if there are.
Result<QByteArray> bytesFromLine(QIODevice &device, const PageRequest &request) {
    const qint64 chunk = std::max<qint64>(2 * request.mostBytes, 65'536) + 8; // CRLF may halve
    QByteArray bytes = device.read(chunk);
    qsizetype at = 0;
    qint64 line = 1 + passLines(bytes, at, request.firstLine - 1);
    bool endsInLine = false;
    while (line < request.firstLine && !bytes.isEmpty()) {
        endsInLine = at < bytes.size();
        bytes = device.read(chunk);
        at = 0;
        line += passLines(bytes, at, request.firstLine - line);
    }
    bytes = bytes.mid(at) + device.read(at);
    if (bytes.isEmpty() && request.firstLine > 1)
        return failure(ErrorCode::BadToolCall,
                       u"Offset %1 is past the end: the file has %2 lines."_s.arg(request.firstLine)
                           .arg(endsInLine && line < request.firstLine ? line : line - 1));
    return bytes.size() < chunk ? bytes : headOf(bytes, chunk - 4);
}

} // namespace

Result<Utf8> readPage(QIODevice &device, const PageRequest &request) {
    Result<QByteArray> bytes = bytesFromLine(device, request);
    if (!bytes)
        return bytes;
    const TextFile file(*bytes);
    if (file.isBinary())
        return failure(ErrorCode::BadInput, u"This is a binary file. Look at it with a command such as file or xxd."_s);
    Utf8 text = file.text().toUtf8();
    if (text.isEmpty())
        return "[The file is empty.]";

    qsizetype end = 0;
    const bool allLinesWanted = passLines(text, end, request.mostLines) < request.mostLines || end == text.size();
    if (allLinesWanted && text.size() <= request.mostBytes)
        return text;

    constexpr qint64 noteBytes = 160;
    Utf8 page = headOf(text, std::max(request.mostBytes - noteBytes, noteBytes));
    end = 0;
    const qint64 lines = passLines(page, end, request.mostLines);
    if (lines == 0)
        return page +
               u"\n[Line %1 is cut here; see the rest with bash (sed -n %1p | tail -c +%2). Go on with offset=%3.]"_s
                   .arg(request.firstLine)
                   .arg(page.size() + 1)
                   .arg(request.firstLine + 1)
                   .toUtf8();
    page.truncate(end);
    const qint64 next = request.firstLine + lines;
    return page + u"\n[Lines %1-%2. Go on with offset=%3.]"_s.arg(request.firstLine).arg(next - 1).arg(next).toUtf8();
}

} // namespace coppice
