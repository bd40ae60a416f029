// Reads a picture from standard input, and writes one that every model server accepts to standard output.

#include <QBuffer>
#include <QCoreApplication>
#include <QFile>
#include <QImageReader>
#include <QPainter>

#include <cstdio>

namespace {

constexpr int longestSide = 1568; // servers scale down what is larger, or refuse it
constexpr int shortestSide = 32;  // some vision models need one whole patch
constexpr qsizetype largestPng = 1'000'000;

// Servers differ in what they put behind transparency.
QImage onWhite(const QImage &picture) {
    QImage sheet(picture.size().expandedTo({shortestSide, shortestSide}), QImage::Format_RGB32);
    sheet.fill(Qt::white);
    QPainter(&sheet).drawImage(picture.rect(), picture);
    return sheet;
}

QByteArray saved(const QImage &picture, const char *format, int quality) {
    QBuffer buffer;
    picture.save(&buffer, format, quality);
    return buffer.data();
}

} // namespace

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    QFile input;
    if (!input.open(stdin, QIODevice::ReadOnly))
        return 1;
    QByteArray bytes = input.readAll();
    QBuffer buffer(&bytes);
    QImageReader::setAllocationLimit(512);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const bool isPhoto = reader.format() == "jpeg";
    QImage picture = reader.read();
    if (picture.isNull()) {
        std::fputs(qUtf8Printable(reader.errorString()), stderr);
        return 1;
    }
    if (std::max(picture.width(), picture.height()) > longestSide)
        picture = picture.scaled(longestSide, longestSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    picture = onWhite(picture);

    QByteArray output = isPhoto ? QByteArray() : saved(picture, "png", -1);
    if (output.isEmpty() || output.size() > largestPng)
        output = saved(picture, "jpeg", 85);
    return !output.isEmpty() && std::fwrite(output.constData(), output.size(), 1, stdout) == 1 ? 0 : 1;
}
