#include "ui/composer/attachment.h"

#include "tools/files/documents.h"
#include "tools/files/file_io.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImage>

namespace coppice {
namespace {

constexpr QByteArrayView fileOpening = "<file name=\"";
constexpr QByteArrayView fileClosing = "\n</file>";

Result<Attachment> attachmentOfPicture(const QByteArray &bytes, const QString &name) {
    const Result<Image> picture = acceptablePicture(bytes);
    if (!picture)
        return failure(picture.error().code, name + u": "_s + picture.error().message);
    return Attachment{name, *picture};
}

} // namespace

Result<Attachment> attachmentOfFile(const QString &path) {
    const QString name = QFileInfo(path).fileName();
    return readWholeFile(path).and_then([&](const QByteArray &bytes) {
        if (kindOfFile(bytes) == FileKind::Picture)
            return attachmentOfPicture(bytes, name);
        return textOfFile(path).map([&](const Utf8 &text) {
            return Attachment{name, Text{fileOpening.toByteArray() + QString(name).remove(u'"').toUtf8() + "\">\n" +
                                         text + fileClosing.toByteArray()}};
        });
    });
}

Result<Attachment> attachmentOfImage(const QImage &image, const QString &name) {
    QBuffer png;
    image.save(&png, "PNG");
    return attachmentOfPicture(png.data(), name);
}

std::optional<Attachment> attachmentIn(const Block &block) {
    if (std::holds_alternative<Image>(block))
        return Attachment{QObject::tr("Picture"), block};
    const auto *text = std::get_if<Text>(&block);
    if (!text || !text->text.startsWith(fileOpening) || !text->text.endsWith(fileClosing))
        return std::nullopt;
    const qsizetype nameEnd = text->text.indexOf('"', fileOpening.size());
    return Attachment{QString::fromUtf8(text->text.mid(fileOpening.size(), nameEnd - fileOpening.size())), block};
}

} // namespace coppice
