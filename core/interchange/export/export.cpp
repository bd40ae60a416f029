#include "interchange/export/export.h"

#include "interchange/export/session_export.h"
#include "store/files.h"

#include <QFileInfo>
#include <QSaveFile>

namespace coppice {

const QList<ExportFormat> &exportFormats() {
    static const QList<ExportFormat> formats{
        {u"coppice"_s, u"Coppice"_s, u"coppice.jsonl"_s, u"Imports back with nothing lost, costs included"_s,
         writeArchive},
        {u"pi"_s, u"pi"_s, u"jsonl"_s, u"To go on with in pi"_s, writePiLog},
        {u"markdown"_s, u"Markdown"_s, u"md"_s, u"Plain text, for notes and repositories"_s, writeMarkdown},
        {u"html"_s, u"Web page"_s, u"html"_s, u"One file with its tree, for any browser"_s, writeHtml}};
    return formats;
}

Result<ExportFormat> exportFormatNamed(const QString &name) {
    const auto found = std::ranges::find(exportFormats(), name.toLower(), &ExportFormat::name);
    if (found == exportFormats().end())
        return failure(ErrorCode::Usage, u"The formats are coppice, pi, markdown and html, not \"%1\"."_s.arg(name));
    return *found;
}

Result<void> exportSession(const Store &store, SessionId session, const ExportFormat &format, QIODevice &out) {
    SessionExport exported(store, session, out);
    if (exported.outcome())
        format.write(exported);
    return exported.outcome();
}

Result<void> exportSession(const Store &store, SessionId session, const ExportFormat &format, const QString &file) {
    for (const QString &part : filesOfDatabase(store.file()))
        if (QFileInfo(file) == QFileInfo(part))
            return failure(ErrorCode::BadInput, u"%1 holds your sessions. Choose another name."_s.arg(file));
    QSaveFile out(file);
    const auto unless = [&](bool done) {
        return done ? Result<void>()
                    : failure(ErrorCode::Storage, u"Cannot write %1: %2."_s.arg(file, out.errorString()));
    };
    return unless(out.open(QIODevice::WriteOnly))
        .and_then([&] { return exportSession(store, session, format, out); })
        .and_then([&] { return unless(out.commit()); });
}

} // namespace coppice
