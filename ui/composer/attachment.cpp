#include "ui/composer/attachment.h"

#include "tools/files/file_io.h"
#include "tools/files/text_file.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

namespace coppice {
namespace {

// Services refuse larger pictures, and would refuse every later request of that branch too.
constexpr int longestImageSide = 2000;
constexpr qsizetype mostImageBytes = 3'500'000;
constexpr QByteArrayView fileOpening = "<file name=\"";

QByteArray encodedAs(const QImage &image, const char *format) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.save(&buffer, format);
    return buffer.data();
}

} // namespace

Result<Attachment> attachmentOfFile(const QString &path) {
    const QFileInfo file(path);
    const QString name = file.fileName();
    if (file.isFile() && file.suffix() != u"svg" && file.suffix() != u"pdf") {
        QImageReader reader(path);
        reader.setAutoTransform(true);
        if (const QImage image = reader.read(); !image.isNull())
            return attachmentOfImage(image, name);
    }
    return readWholeFile(path).and_then([&](const QByteArray &bytes) -> Result<Attachment> {
        const TextFile text(bytes);
        if (text.isBinary())
            return failure(ErrorCode::BadInput, QObject::tr("%1 is neither text nor a picture.").arg(name));
        return Attachment{name, Text{fileOpening.toByteArray() + QString(name).remove(u'"').toUtf8() + "\">\n" +
                                     text.text().toUtf8() + "\n</file>"}};
    });
}

Result<Attachment> attachmentOfImage(const QImage &image, const QString &name) {
    if (image.isNull())
        return failure(ErrorCode::BadInput, QObject::tr("The picture could not be read."));
    const QImage fitted =
        std::max(image.width(), image.height()) > longestImageSide
            ? image.scaled(longestImageSide, longestImageSide, Qt::KeepAspectRatio, Qt::SmoothTransformation)
            : image;
    if (const QByteArray png = encodedAs(fitted, "PNG"); png.size() <= mostImageBytes)
        return Attachment{name, Image{u"image/png"_s, png}};
    return Attachment{name, Image{u"image/jpeg"_s, encodedAs(fitted, "JPEG")}};
}

std::optional<Attachment> attachmentIn(const Block &block) {
    if (std::holds_alternative<Image>(block))
        return Attachment{QObject::tr("Picture"), block};
    const auto *text = std::get_if<Text>(&block);
    if (!text || !text->text.startsWith(fileOpening) || !text->text.endsWith("\n</file>"))
        return std::nullopt;
    const qsizetype nameEnd = text->text.indexOf('"', fileOpening.size());
    return Attachment{QString::fromUtf8(text->text.mid(fileOpening.size(), nameEnd - fileOpening.size())), block};
}

} // namespace coppice
