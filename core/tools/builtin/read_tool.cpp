#include "tools/builtin/builtin_tools.h"
#include "tools/builtin/leave.h"
#include "tools/files/documents.h"
#include "tools/files/file_io.h"
#include "tools/files/page.h"
#include "tools/files/text_file.h"
#include "tools/worker_job.h"

#include <QBuffer>
#include <QDir>

namespace coppice {
namespace {

Result<ToolOutput> pageOfDevice(QIODevice &device, const PageRequest &request) {
    return readPage(device, request).map([](const Utf8 &page) { return ToolOutput::saying(page); });
}

Result<ToolOutput> pageOfText(Utf8 text, const PageRequest &request) {
    QBuffer buffer(&text);
    buffer.open(QIODevice::ReadOnly);
    return pageOfDevice(buffer, request);
}

Utf8 listingOf(const QString &folder) {
    Utf8 listing;
    for (const QFileInfo &entry :
         QDir(folder).entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name))
        listing += entry.fileName().toUtf8() + (entry.isDir() ? "/\n" : "\n");
    return listing.isEmpty() ? "[The folder is empty.]" : listing;
}

// Then lines can be counted without decoding, in a file of any size.
bool endsLinesWithFeedBytes(const QByteArray &start) {
    return QStringConverter::encodingForData(start).value_or(QStringConverter::Utf8) == QStringConverter::Utf8 &&
           (start.contains('\n') || !start.contains('\r'));
}

Result<ToolOutput> readPlace(const Place &place, const PageRequest &request) {
    if (QFileInfo(place.path).isDir())
        return pageOfText(listingOf(place.path), request);
    QFile file(place.path);
    if (const Result<void> opened = openRegularFile(file); !opened)
        return failure(opened.error());
    const FileKind kind = kindOfFile(file.peek(16));
    if (kind == FileKind::Pdf)
        return textOfFile(place.path).and_then([&](const Utf8 &text) { return pageOfText(text, request); });
    if (kind == FileKind::Picture)
        return readWholeFile(place.path).and_then(acceptablePicture).map([&](const Image &picture) {
            return ToolOutput{{Text{"The picture " + place.shown.toUtf8()}, picture}};
        });
    if (endsLinesWithFeedBytes(file.peek(65'536)))
        return pageOfDevice(file, request);
    return readWholeFile(place.path).and_then([&](const QByteArray &bytes) {
        return pageOfText(TextFile(bytes).text().toUtf8(), request);
    });
}

Result<ToolPlan> planRead(const ToolInput &input) {
    const Result<Place> place = input.place(u"path"_s);
    if (!place)
        return failure(place.error());
    const Result<qint64> offset = input.count(u"offset"_s, 1);
    const Result<qint64> limit = input.count(u"limit"_s, std::numeric_limits<qint64>::max());
    if (!offset || !limit)
        return failure(offset ? limit.error() : offset.error());
    const auto read = [place = *place, request = PageRequest{*offset, *limit, input.pageBytes}] {
        // A skill is know-how for the rest of the task.
        return readPlace(place, request).map([&](ToolOutput output) {
            output.prunable = !place.path.endsWith("/SKILL.md"_L1, Qt::CaseInsensitive);
            return output;
        });
    };
    return ToolPlan{.title = u"Read "_s + place->shown, .needs = leaveToRead(*place, input), .start = [read] {
                        return startReading(read);
                    }};
}

} // namespace

Tool readTool() {
    return {{u"read"_s,
             "Read a text file, PDF, image or folder. offset (from 1) and limit count lines.",
             {R"({"type":"object","properties":{"path":{"type":"string"},"offset":{"type":"integer"},)"
              R"("limit":{"type":"integer"}},"required":["path"]})"}},
            planRead};
}

} // namespace coppice
