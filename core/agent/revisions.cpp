#include "agent/revisions.h"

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
    const QList<ContextItem> &items = journal.context().items();
    if (std::ranges::find(items, entry, &ContextItem::id) == items.end())
        return failure(ErrorCode::BadInput, u"Entry %1 is not in the model's context. If a summary tells of it, edit "
                                            u"that summary."_s.arg(entry));
    return journal.setPinned(entry, false).and_then([&] { return appendSized(journal, {{leftOut(entry)}}); });
}

} // namespace coppice
