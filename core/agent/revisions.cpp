#include "agent/revisions.h"

#include "agent/gate.h"
#include "compaction/appendix.h"
#include "context/shortening.h"

namespace coppice {
namespace {

Result<void> appendSized(Journal &journal, Rewrite rewrite) {
    Context future = journal.context();
    rewrite.warmed = false;
    rewrite.tokensAfter = 0;
    future.append({.id = journal.nextId(), .body = rewrite});
    rewrite.tokensBefore = journal.context().tokens();
    rewrite.tokensAfter = future.tokens();
    return journal.append(rewrite).map([](const EntryPtr &) {});
}

// What leaves the entry out, with the notes that were taken on it; nothing if it is not in the context.
std::optional<Rewrite> omissionOf(const Entry &entry, const Context &context) {
    Rewrite omission{{leftOut(entry.id)}};
    const QList<ContextItem> &items = context.items();
    if (auto item = std::ranges::find(items, entry.id, &ContextItem::id); item != items.end()) {
        for (++item; item != items.end() && item->kind == Kind::Note; ++item)
            if (textOf(item->message.blocks).contains(readingNotesHeading))
                omission.replacements += leftOut(item->id());
        return omission;
    }
    if (context.compaction())
        omission.compaction = withoutQuotationOf(entry, *context.compaction());
    return omission.compaction == context.compaction() ? std::nullopt : std::optional(omission);
}

} // namespace

Result<void> stepBackOverReply(Journal &journal) {
    const Node *leaf = journal.tree().find(journal.leaf());
    return leaf && leaf->kind == Kind::Assistant ? journal.moveTo(leaf->parent) : Result<void>();
}

Result<void> stepBackOverRewrite(Journal &journal, EntryId rewrite) {
    const Node *node = journal.tree().find(rewrite);
    if (!node || node->kind != Kind::Rewrite)
        return failure(ErrorCode::BadInput, u"Entry %1 is not a rewrite."_s.arg(rewrite));
    return journal.moveTo(node->parent);
}

Result<void> editAppliedSummary(Journal &journal, EntryId rewrite, const Utf8 &summary) {
    return journal.entry(rewrite).and_then([&](const EntryPtr &entry) -> Result<void> {
        if (!Node::of(*entry).marks.testFlag(Node::Compacts))
            return failure(ErrorCode::BadInput, u"Entry %1 is not a compaction."_s.arg(rewrite));
        Rewrite edited = *entry->as<Rewrite>();
        edited.compaction->summary = summary;
        edited.compaction->method = Compaction::Method::Edited;
        if (edited.compaction->firstKept == rewrite)
            edited.compaction->firstKept = journal.nextId();
        return journal.moveTo(entry->parent).and_then([&] { return appendSized(journal, edited); });
    });
}

Result<void> leaveOut(Journal &journal, EntryId entry) {
    return journal.entry(entry).and_then([&](const EntryPtr &stored) -> Result<void> {
        const std::optional<Rewrite> omission = omissionOf(*stored, journal.context());
        if (!omission)
            return failure(ErrorCode::BadInput, u"Entry %1 is not in the model's context. If a summary tells of it, "
                                                u"edit that summary."_s.arg(entry));
        return journal.setPinned(entry, false).and_then([&] { return appendSized(journal, *omission); });
    });
}

} // namespace coppice
