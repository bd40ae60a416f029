#include "interchange/import/tree_import.h"

#include "interchange/import/stubs.h"

namespace coppice {
namespace {

// What tells each step from all others at any later reading. It rests on the way from the root and on no id, since pi
// gives its entries new ones when it upgrades a file.
QList<quint64> marksOf(const QList<logs::Step> &steps) {
    QList<quint64> marks{0};
    QSet<quint64> taken;
    for (qsizetype index = 1; index < steps.size(); ++index) {
        const logs::Step &step = steps.at(index);
        quint64 mark = logs::hashOf(marks.at(step.parent), step.body.index(), step.time, step.sources.size()).low;
        while (taken.contains(mark))
            ++mark;
        taken += mark;
        marks += mark;
    }
    return marks;
}

void pointAt(Entry &entry, EntryId target) {
    if (auto *branch = std::get_if<BranchSummary>(&entry.body))
        branch->leftAt = target;
    auto *rewrite = std::get_if<Rewrite>(&entry.body);
    if (!rewrite)
        return;
    if (rewrite->compaction)
        rewrite->compaction->firstKept = target == noEntry ? entry.id : target;
    else if (target == noEntry)
        rewrite->replacements.clear();
    else
        rewrite->replacements.first().entry = target;
}

} // namespace

Result<ImportedTree> TreeImport::run(logs::Format format, bool revive, const Checkpoint &goesOn) {
    m_entries.fill(noEntry, m_conversation.steps.size());
    Result<void> outcome = m_store.read([&](const Store &store) { return findSession(store, nameOf(format), revive); });
    if (m_done.isDeleted)
        return m_done;
    const QList<quint64> marks = marksOf(m_conversation.steps);
    for (logs::StepIndex index = 0; outcome && index < marks.size(); ++index) {
        outcome = addStep(index, marks.at(index));
        if (outcome && m_batch.isFull())
            outcome =
                write(false).and_then([&] { return goesOn(index) ? Result<void>() : failure(ErrorCode::Cancelled); });
    }
    return outcome.and_then([&] { return write(true); }).map([&] { return m_done; });
}

Result<void> TreeImport::findSession(const Store &store, const QString &source, bool revive) {
    const Result<SessionId> known = store.sessions().importedAs(source, m_conversation.key);
    if (!known)
        return failure(known.error());
    const Result<SessionInfo> info = store.sessions().find(*known);
    if (!info && info.error().code != ErrorCode::NotFound)
        return failure(info.error());
    if (!info) {
        m_done = {.session = *known, .isNew = *known == 0 || revive, .isDeleted = *known != 0 && !revive};
        m_before.source = source;
        return {};
    }

    m_done.session = info->id;
    m_before = *info;
    return store.entries().tree(info->id).and_then([&](Tree tree) {
        m_tree = std::move(tree);
        return store.imports().marks(info->id).map([&](Imports::Marks marks) {
            m_known = std::move(marks);
            m_keepsLeaf = keepsLeaf(store);
        });
    });
}

// The leaf stays where the user has gone on, or where a later file of the same session ends.
bool TreeImport::keepsLeaf(const Store &store) const {
    if (std::find(m_known.cbegin(), m_known.cend(), m_before.leaf) == m_known.cend())
        return true;
    const Result<QList<EntryPtr>> leaf = store.entries().load(m_before.id, {m_before.leaf});
    return leaf && std::ranges::all_of(m_conversation.steps,
                                       [&](const logs::Step &step) { return step.time < leaf->first()->time; });
}

Result<void> TreeImport::addStep(logs::StepIndex index, quint64 mark) {
    const logs::Step &step = m_conversation.steps.at(index);
    const EntryId parent = m_entries.value(step.parent, noEntry);
    if (const EntryId known = m_known.value(mark); known != noEntry) {
        m_entries[index] = m_tree.find(known) ? known : noEntry;
        return {};
    }
    if (index > 0 && parent == noEntry)
        return {};
    return m_file.bodyOf(step).map([&](Body body) {
        Entry entry{m_before.lastEntry + ++m_done.addedEntries, parent, step.time, std::move(body)};
        pointAt(entry, m_entries.value(step.refersTo, noEntry));
        m_entries[index] = entry.id;
        m_newMarks.insert(mark, entry.id);
        m_batch.add(PackedEntry::of(entry));
    });
}

Result<void> TreeImport::write(bool isLast) {
    const auto create = [&](const Store &store) -> Result<void> {
        if (m_before.id != 0)
            return {};
        return store.sessions()
            .create(ImportedSession{m_before.source, m_conversation.key, m_conversation.folder, m_conversation.title,
                                    m_conversation.startedAt})
            .map([&](SessionId session) { m_done.session = session; });
    };
    // With nothing added the leaf has not moved, unless a running turn moved it.
    const bool restoresLeaf = m_keepsLeaf && m_done.addedEntries > 0;
    const auto writeBatch = [&](const Store &store) {
        return create(store)
            .and_then([&] { return store.entries().append(m_done.session, m_batch.entries()); })
            .and_then([&] { return isLast ? writeBeside(store) : Result<void>(); })
            .and_then(
                [&] { return restoresLeaf ? store.sessions().setLeaf(m_done.session, m_before.leaf) : Result<void>(); })
            .and_then([&] { return store.imports().addMarks(m_done.session, m_newMarks); });
    };
    return m_store.write(m_batch.bytes(), writeBatch).map([&] {
        m_before.id = m_done.session;
        m_batch = {};
        m_newMarks.clear();
    });
}

Result<void> TreeImport::writeBeside(const Store &store) {
    for (auto call = m_conversation.calls.begin(); call != m_conversation.calls.end(); ++call)
        if (const EntryId entry = m_entries.at(call.value()); entry > m_known.value(call.key().low, noEntry))
            m_newMarks.insert(call.key().low, entry);

    Sessions sessions = store.sessions();
    Result<void> outcome;
    // A label is taken from the log once, so that it does not undo what the user has done since.
    for (auto label = m_conversation.labels.begin(); outcome && label != m_conversation.labels.end(); ++label) {
        const EntryId entry = m_entries.at(label.key());
        const quint64 mark = logs::hashOf("label", entry, label->toUtf8()).low;
        if (entry != noEntry && !m_known.contains(mark)) {
            m_newMarks.insert(mark, entry);
            outcome = sessions.setLabel(m_done.session, entry, *label);
        }
    }
    if (const EntryId leaf = m_entries.at(m_conversation.leaf); outcome && leaf != noEntry && m_done.addedEntries > 0)
        outcome = sessions.setLeaf(m_done.session, leaf);
    if (outcome && !m_done.isNew && m_before.title.isEmpty())
        outcome = sessions.setTitle(m_done.session, m_conversation.title);
    if (outcome && !m_done.isNew)
        outcome = removeStubs(store, m_done.session, {m_known.cbegin(), m_known.cend()},
                              {m_entries.cbegin(), m_entries.cend()});
    return outcome;
}

} // namespace coppice
