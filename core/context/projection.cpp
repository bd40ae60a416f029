#include "context/projection.h"

namespace coppice {

Result<Context> project(const Tree &tree, EntryId leaf, const EntryLoader &load) {
    QList<EntryId> needed;
    std::optional<EntryId> firstKept;
    for (const Node *node = tree.find(leaf); node; node = tree.find(node->parent)) {
        if (!firstKept && node->marks.testFlag(Node::Compacts)) {
            const auto rewrite = load({node->id});
            if (!rewrite)
                return failure(rewrite.error());
            firstKept = std::min(node->id, rewrite->first()->as<Rewrite>()->compaction->firstKept);
        }
        const bool summarised = firstKept && node->id < *firstKept;
        if (!summarised || node->kind == Kind::Setup)
            needed += node->id;
        if (summarised && node->kind == Kind::Setup)
            break;
    }
    std::ranges::reverse(needed);

    // In batches, so that bodies which a prune has replaced are not all in memory at once.
    constexpr qsizetype batch = 256;
    Context context;
    for (qsizetype at = 0; at < needed.size(); at += batch) {
        const auto entries = load(needed.mid(at, batch));
        if (!entries)
            return failure(entries.error());
        for (const EntryPtr &entry : *entries)
            context.append(*entry);
    }
    return context;
}

} // namespace coppice
