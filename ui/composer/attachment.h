#pragma once

#include "base/result.h"
#include "session/block.h"

class QImage;

namespace coppice {

// A file or a picture that goes with a message.
struct Attachment {
    QString name;
    Block block;
};

// These take a while, so call them on a worker.
Result<Attachment> attachmentOfFile(const QString &path);
Result<Attachment> attachmentOfImage(const QImage &image, const QString &name);

// The attachment that a block of a sent message was made from, unless it is typed text.
std::optional<Attachment> attachmentIn(const Block &block);

} // namespace coppice
