#include "tools/files/documents.h"

#include "tools/files/file_io.h"
#include "tools/files/text_file.h"
#include "tools/shell/process_group.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

namespace coppice {
namespace {

// Decoders run as processes of their own, so that a damaged file can neither crash nor hang Coppice.
Result<QByteArray> decodeWith(const QString &program, const QStringList &arguments, const QByteArray &input) {
    constexpr int mostMilliseconds = 60'000;
    QProcess decoder;
    decoder.start(QDir::isAbsolutePath(program) ? program : systemProgram(program), arguments);
    if (!decoder.waitForStarted())
        return failure(ErrorCode::NotFound, u"%1 is not installed"_s.arg(program));
    decoder.write(input);
    decoder.closeWriteChannel();
    if (!decoder.waitForFinished(mostMilliseconds))
        return failure(ErrorCode::Timeout, u"decoding it took more than a minute"_s);
    if (decoder.exitStatus() == QProcess::NormalExit && decoder.exitCode() == 0)
        return decoder.readAllStandardOutput();
    const QString complaint = excerptOf(toValidUtf8(decoder.readAllStandardError()), 200);
    return failure(ErrorCode::BadInput, complaint.isEmpty() ? u"it is damaged"_s : complaint);
}

Result<Utf8> textOfPdf(const QString &path) {
    const Result<QByteArray> text =
        decodeWith(u"pdftotext"_s, {"-layout", "-enc", "UTF-8", QFileInfo(path).absoluteFilePath(), "-"}, {});
    if (!text) {
        const bool missing = text.error().code == ErrorCode::NotFound;
        return failure(text.error().code,
                       u"Cannot read the PDF %1: %2%3."_s.arg(
                           path, text.error().message, missing ? u" (it comes with poppler-utils)"_s : QString()));
    }
    if (text->trimmed().isEmpty())
        return failure(ErrorCode::BadInput, u"The PDF %1 holds no text. It may be a scan."_s.arg(path));
    return toValidUtf8(*text).replace('\f', '\n').replace('\0', ' ');
}

} // namespace

FileKind kindOfFile(QByteArrayView start) {
    if (start.startsWith("%PDF-"))
        return FileKind::Pdf;
    const bool webp = start.startsWith("RIFF") && start.size() >= 12 && start.sliced(8).startsWith("WEBP");
    const bool picture = webp || start.startsWith("\x89PNG") || start.startsWith("\xFF\xD8\xFF") ||
                         start.startsWith("GIF87a") || start.startsWith("GIF89a");
    return picture ? FileKind::Picture : FileKind::Text;
}

Result<Utf8> textOfFile(const QString &path) {
    QFile file(path);
    if (const Result<void> opened = openRegularFile(file); !opened)
        return failure(opened.error());
    if (kindOfFile(file.peek(16)) == FileKind::Pdf)
        return textOfPdf(path);
    return readWholeFile(path).and_then([&](const QByteArray &bytes) -> Result<Utf8> {
        const TextFile text(bytes);
        if (text.isBinary())
            return failure(ErrorCode::BadInput, u"%1 is a binary file."_s.arg(path));
        return text.text().toUtf8();
    });
}

Result<Image> acceptablePicture(const QByteArray &bytes) {
    const Result<QByteArray> data =
        decodeWith(QCoreApplication::applicationDirPath() + u"/coppice-picture"_s, {}, bytes);
    if (!data)
        return failure(data.error().code, u"Cannot show the picture: %1."_s.arg(data.error().message));
    return Image{data->startsWith("\x89PNG") ? u"image/png"_s : u"image/jpeg"_s, *data};
}

} // namespace coppice
