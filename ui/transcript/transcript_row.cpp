#include "ui/transcript/transcript_row.h"

#include <QLocale>

namespace coppice {

TranscriptRows rowsOfBlocks(const TextBlocks &blocks, TranscriptRow like) {
    TranscriptRows rows;
    for (const TextBlock &block : blocks) {
        like.block = block;
        rows += like;
    }
    return rows;
}

QString sizeInWords(qint64 bytes) {
    if (bytes < 1000)
        return QObject::tr("%1 B").arg(bytes);
    return QLocale().formattedDataSize(bytes, bytes < 10'000 || bytes >= 1'000'000 ? 1 : 0, QLocale::DataSizeSIFormat);
}

} // namespace coppice
