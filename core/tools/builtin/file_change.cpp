#include "tools/builtin/file_change.h"

#include "tools/builtin/leave.h"
#include "tools/files/diff.h"
#include "tools/files/file_io.h"
#include "tools/files/text_file.h"
#include "tools/worker_job.h"

namespace coppice {
namespace {

Utf8 shownText(const QByteArray &bytes) {
    const TextFile file(bytes);
    return file.isBinary() ? "[binary content]\n" : file.text().toUtf8();
}

bool stillHolds(const QString &path, const std::optional<QByteArray> &bytes) {
    return realPath(path) == path && (bytes ? readWholeFile(path) == *bytes : !QFile::exists(path));
}

} // namespace

ToolPlan planFileChange(const QString &verb, const ToolInput &input, const Place &place,
                        const std::optional<QByteArray> &before, const QByteArray &after) {
    const Utf8 diff = unifiedDiff(place.shown, shownText(before.value_or(QByteArray())), shownText(after));
    Utf8 report = (before ? "Updated " : "Created ") + place.shown.toUtf8();
    if (!place.inside && isAtOrBelow(place.path, u"/tmp"_s) && input.settings.tools.sandbox)
        report += "\n[Commands in the sandbox have a /tmp of their own, and do not see this file.]";
    const auto change = [=]() -> Result<ToolOutput> {
        if (!stillHolds(place.path, before))
            return failure(ErrorCode::BadInput,
                           u"%1 changed in the meantime, and was left alone. Read it again."_s.arg(place.shown));
        return writeWholeFile(place.path, after).map([&] {
            return ToolOutput{.blocks = {Text{report}}, .diff = diff};
        });
    };
    return {.title = verb + u' ' + place.shown, .diff = diff, .needs = leaveToChange(place, input), .start = [change] {
                return startWriting(change);
            }};
}

} // namespace coppice
