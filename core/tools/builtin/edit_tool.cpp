#include "tools/builtin/builtin_tools.h"
#include "tools/builtin/file_change.h"
#include "tools/builtin/leave.h"
#include "tools/files/file_io.h"
#include "tools/files/text_file.h"
#include "tools/worker_job.h"

namespace coppice {
namespace {

QString lineNumberAt(const QString &text, qsizetype index) {
    return QString::number(QStringView(text).first(index).count(u'\n') + 1);
}

QString whyAbsent(const QString &text, const QString &wanted) {
    const QString words = wanted.simplified();
    if (!words.isEmpty() && text.simplified().contains(words))
        return u"It matches only if whitespace is ignored: copy the spaces, tabs and line breaks exactly."_s;
    if (text.normalized(QString::NormalizationForm_C).contains(wanted.normalized(QString::NormalizationForm_C)))
        return u"The file spells its accents with other code points, which look the same. Choose text without them."_s;
    const QString firstLine = wanted.trimmed().section(u'\n', 0, 0);
    if (const qsizetype at = text.indexOf(firstLine); at >= 0 && !firstLine.isEmpty())
        return u"Its first line is at line %1, but what follows differs. Read the file again."_s.arg(
            lineNumberAt(text, at));
    return u"Read the file again and copy the text exactly."_s;
}

Result<qsizetype> findOnce(const QString &text, const QString &wanted) {
    constexpr qsizetype mostListed = 8;
    const qsizetype first = text.indexOf(wanted);
    if (first < 0)
        return failure(ErrorCode::BadToolCall, u"old_text was not found. "_s + whyAbsent(text, wanted));
    QStringList lines;
    for (qsizetype at = first; at >= 0 && lines.size() < mostListed; at = text.indexOf(wanted, at + 1))
        lines += lineNumberAt(text, at);
    if (lines.size() > 1)
        return failure(ErrorCode::BadToolCall,
                       u"old_text matches more than once (lines %1). Include more of the text around it."_s.arg(
                           lines.join(", "_L1)));
    return first;
}

Result<QByteArray> edited(const QByteArray &bytes, QString oldText, QString newText) {
    oldText.replace("\r\n"_L1, "\n"_L1);
    newText.replace("\r\n"_L1, "\n"_L1);
    if (oldText.isEmpty())
        return failure(ErrorCode::BadToolCall, u"old_text is empty. Use write to create or fill a file."_s);
    if (oldText == newText)
        return failure(ErrorCode::BadToolCall, u"old_text and new_text are the same."_s);
    const TextFile file(bytes);
    return findOnce(file.text(), oldText).and_then([&](qsizetype at) {
        return file.replaced(at, oldText.size(), newText);
    });
}

Result<ToolPlan> planEdit(const ToolInput &input) {
    const Result<Place> place = input.place(u"path"_s);
    if (!place)
        return failure(place.error());
    const Result<QString> oldText = input.text(u"old_text"_s);
    const Result<QString> newText = input.text(u"new_text"_s);
    if (!oldText || !newText)
        return failure(oldText ? newText.error() : oldText.error());
    Result<ToolPlan> plan = readWholeFile(place->path).and_then([&](const QByteArray &before) {
        return edited(before, *oldText, *newText).map([&](const QByteArray &after) {
            return planFileChange(u"Edit"_s, input, *place, before, after);
        });
    });
    if (plan)
        return plan;
    // Why an edit fails tells what the file holds, so it needs the same leave as a read.
    return ToolPlan{.title = u"Search "_s + place->shown,
                    .needs = leaveToRead(*place, input),
                    .start = [error = plan.error()] { return startReporting(ToolOutput::failed(error)); }};
}

} // namespace

Tool editTool() {
    return {{u"edit"_s,
             "Replace old_text, which must occur exactly once in the file.",
             {R"({"type":"object","properties":{"path":{"type":"string"},"old_text":{"type":"string"},)"
              R"("new_text":{"type":"string"}},"required":["path","old_text","new_text"]})"}},
            planEdit};
}

} // namespace coppice
