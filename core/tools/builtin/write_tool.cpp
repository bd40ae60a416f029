#include "tools/builtin/builtin_tools.h"
#include "tools/builtin/file_change.h"
#include "tools/files/file_io.h"
#include "tools/files/text_file.h"

namespace coppice {
namespace {

// The model never saw the file's encoding or line ends, so they are kept unless it spells out line ends of its own.
QByteArray savedLike(const QByteArray &old, const QString &content) {
    const TextFile file(old);
    if (file.isBinary() || content.contains(u'\r'))
        return content.toUtf8();
    return file.replaced(0, file.text().size(), content).value_or(content.toUtf8());
}

Result<ToolPlan> planWrite(const ToolInput &input) {
    const Result<Place> place = input.place(u"path"_s);
    if (!place)
        return failure(place.error());
    const Result<QString> content = input.text(u"content"_s);
    if (!content)
        return failure(content.error());
    if (!QFile::exists(place->path))
        return planFileChange(u"Create"_s, input, *place, std::nullopt, content->toUtf8());
    return readWholeFile(place->path).map([&](const QByteArray &old) {
        return planFileChange(u"Overwrite"_s, input, *place, old, savedLike(old, *content));
    });
}

} // namespace

Tool writeTool() {
    return {{u"write"_s,
             "Create or overwrite a file.",
             {R"({"type":"object","properties":{"path":{"type":"string"},"content":{"type":"string"}},)"
              R"("required":["path","content"]})"}},
            planWrite};
}

} // namespace coppice
