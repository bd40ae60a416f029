#include "compaction/appendix.h"

#include "compaction/extractive.h"
#include "context/cuts.h"
#include "context/tokens.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace coppice {
namespace {

// The newest are last, and are the ones that stay when the list is too long.
Utf8 fileList(const Utf8 &heading, const QStringList &files, qint64 mostBytes) {
    QByteArrayList shown;
    for (auto file = files.crbegin(); file != files.crend() && (mostBytes -= file->size() + 2) > 0; ++file)
        shown.prepend(file->toUtf8());
    if (shown.size() < files.size())
        shown.prepend(u"%1 earlier ones"_s.arg(files.size() - shown.size()).toUtf8());
    return shown.isEmpty() ? Utf8() : heading + shown.join(", ") + '\n';
}

Utf8 pinnedText(const Entry &entry) {
    return "<pinned from=\"" + nameOf(entry.kind()).toUtf8() + "\">\n" + plainTextOf(entry) + "\n</pinned>";
}

Utf8 requestText(const Utf8 &request) {
    if (request.isEmpty())
        return {};
    return "The open task, in the user's own words. The steps below are part of it.\n<request>\n" + request +
           "\n</request>";
}

// A message that was shortened cannot be told from the others, so then they all go.
Utf8 requestWithout(const Utf8 &message, const Utf8 &request) {
    const Utf8 padded = "\n\n" + request + "\n\n";
    const qsizetype at = padded.indexOf("\n\n" + message + "\n\n");
    return at < 0 ? Utf8() : Utf8(padded).remove(at, message.size() + 2).trimmed();
}

} // namespace

void addFiles(Compaction &compaction, const QList<ContextItem> &items, EntryId end) {
    QList<ToolCall> calls;
    for (const ContextItem &item : items) {
        if (item.id() >= end)
            break;
        if (item.kind == Kind::Assistant)
            calls = blocksOf<ToolCall>(item.message.blocks);
        const auto call = std::ranges::find(calls, item.message.callId, &ToolCall::id);
        if (item.kind != Kind::ToolResult || item.message.isError || call == calls.end())
            continue;
        const QString path = QJsonDocument::fromJson(call->arguments)[u"path"].toString();
        const bool modifies = call->tool == u"write" || call->tool == u"edit";
        if (path.isEmpty() || (!modifies && call->tool != u"read"))
            continue;
        QStringList &files = modifies ? compaction.filesModified : compaction.filesRead;
        files.removeOne(path);
        files += path;
    }
}

Utf8 fileListsOf(const Compaction &compaction, qint64 mostBytes) {
    return (fileList("Files read: ", compaction.filesRead, mostBytes / 2) +
            fileList("Files modified: ", compaction.filesModified, mostBytes / 2))
        .trimmed();
}

Compaction compactionBefore(EntryId firstKept, const Context &context, const Budget &budget,
                            const QList<EntryPtr> &pinned, const QList<Note> &notes) {
    const OpenRequest open = openRequestAt(context, firstKept);
    Compaction compaction{
        .firstKept = firstKept, .notes = notes, .openRequest = open.text, .requestEntries = open.entries};
    if (context.compaction()) {
        compaction.filesRead = context.compaction()->filesRead;
        compaction.filesModified = context.compaction()->filesModified;
    }
    addFiles(compaction, context.items(), firstKept);

    // A request that is mostly a pasted document would fill the window again.
    Utf8 &request = compaction.openRequest;
    if (const qsizetype fits = bytesWithin(request, budget.window / 5); fits < request.size())
        request = headOf(request, fits / 2) + "\n[… recall finds the whole request …]\n" + tailOf(request, fits / 2);

    QByteArrayList parts{fileListsOf(compaction, budget.summaryWords * 4)};
    for (const Note &note : notes)
        parts += "<note>" + note.text + "</note>";
    for (const EntryPtr &entry : pinned)
        if (entry->id < firstKept)
            parts += pinnedText(*entry);
    parts += requestText(request);
    parts.removeAll(Utf8());
    compaction.appendix = parts.join("\n\n");
    return compaction;
}

Compaction withoutQuotationOf(const Entry &entry, Compaction compaction) {
    compaction.appendix.replace(pinnedText(entry), "");
    if (compaction.requestEntries.removeOne(entry.id) && !compaction.openRequest.isEmpty()) {
        const Utf8 rest = requestWithout(textOf(contentOf(entry)), compaction.openRequest);
        compaction.appendix.replace(requestText(std::exchange(compaction.openRequest, rest)), requestText(rest));
    }
    compaction.summary = extractWithout(entry.id, compaction.summary);
    return compaction;
}

} // namespace coppice
