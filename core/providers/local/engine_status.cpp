#include "providers/local/engine_status.h"

#include "base/text.h"

#include <QLocale>

namespace coppice {

QString EngineStatus::text() const {
    const auto size = [](qint64 bytes) { return QLocale::c().formattedDataSize(bytes, 2, QLocale::DataSizeSIFormat); };
    switch (stage) {
    case Stage::Stopped:
        return u"Not running"_s;
    case Stage::Downloading:
        return bytesTotal == 0 ? u"Downloading the model"_s
                               : u"Downloading the model: %1 of %2"_s.arg(size(bytesDone), size(bytesTotal));
    case Stage::Checking:
        return u"Checking the download"_s;
    case Stage::Loading:
        return u"Loading the model"_s;
    case Stage::Ready:
        return u"Running"_s;
    case Stage::Failed:
        break;
    }
    return failure;
}

} // namespace coppice
