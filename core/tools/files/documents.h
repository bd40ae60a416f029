#pragma once

#include "base/result.h"
#include "session/block.h"

// Files as the model can take them. These functions block, so call them on a worker.
namespace coppice {

enum class FileKind : quint8 { Text, Pdf, Picture };

// Judged by the first 16 bytes, since names lie.
FileKind kindOfFile(QByteArrayView start);

// The text of a file in any encoding, or of a PDF.
Result<Utf8> textOfFile(const QString &path);

// A PNG or JPEG that every server accepts: decoded whole, upright, and scaled down if it is large.
Result<Image> acceptablePicture(const QByteArray &bytes);

} // namespace coppice
