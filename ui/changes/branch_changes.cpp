#include "ui/changes/branch_changes.h"

#include "base/futures.h"
#include "checkpoints/file_history.h"
#include "engine/engine_thread.h"
#include "ui/transcript/entry_words.h"
#include "ui/transcript/forks.h"

#include <ranges>

namespace coppice {
namespace {

constexpr int ownBaselines = 2;
constexpr qsizetype mostRivals = 50;

EntryId requestAtOrAbove(const Tree &tree, EntryId entry) {
    const Node *node = tree.find(entry);
    while (node && node->kind != Kind::User)
        node = tree.find(node->parent);
    return node ? node->id : noEntry;
}

// The newest first.
QList<EntryId> tipsBeside(const Tree &tree, EntryId viewed) {
    QSet<EntryId> parents;
    QList<EntryId> tips;
    for (const Node &node : tree.nodes() | std::views::reverse) {
        if (!parents.contains(node.id) && node.id != viewed && tips.size() < mostRivals)
            tips += node.id;
        parents += node.parent;
    }
    return tips;
}

// By its newest label, or else by the first thing that was said on it.
QString nameOfRival(const Store &store, SessionId session, const Tree &tree, const QList<EntryId> &apart,
                    const QHash<EntryId, QString> &labels) {
    for (const EntryId entry : apart | std::views::reverse)
        if (labels.contains(entry))
            return labels[entry];
    const auto said = std::ranges::find(apart, Kind::User, [&](EntryId entry) { return tree.find(entry)->kind; });
    const auto loaded = store.entries().load(session, {said == apart.end() ? apart.last() : *said});
    return loaded ? headlineOf(*loaded->first()) : QString();
}

} // namespace

QStringList BranchChanges::baselines() const {
    QStringList names{tr("Since the session began"), tr("In the last turn")};
    for (const Rival &rival : m_rivals)
        names += tr("Against “%1”").arg(rival.name);
    return names;
}

int BranchChanges::baseline() const {
    const auto rival = std::ranges::find(m_rivals, m_against, &Rival::tip);
    return rival != m_rivals.end() ? ownBaselines + int(rival - m_rivals.begin()) : int(m_lastTurnOnly);
}

void BranchChanges::setBaseline(int index) {
    m_lastTurnOnly = index == 1;
    m_against = m_rivals.value(index - ownBaselines).tip;
    emit baselineChanged();
    reload();
}

ChangeList::Query BranchChanges::query() {
    findRivals();
    const EntryId to = session()->viewed();
    const EntryId from = m_lastTurnOnly ? requestAtOrAbove(session()->tree(), to) : m_against;
    return [from, to](FileHistory &history, const Tree &tree) {
        return history.changes(tree, from, to).map([](const QList<FileChange> &changes) {
            Found found;
            for (const FileChange &change : changes)
                found.files += RestoredFile{change};
            return found;
        });
    };
}

void BranchChanges::findRivals() {
    const auto find = [id = session()->id(), tree = session()->tree(),
                       viewed = session()->viewed()](const Store &store) {
        return store.sessions().labels(id).map([&](const QHash<EntryId, QString> &labels) {
            QList<Rival> rivals;
            for (const EntryId tip : tipsBeside(tree, viewed))
                rivals += Rival{tip, nameOfRival(store, id, tree, pathApart(tree, tip, viewed), labels)};
            return rivals;
        });
    };
    whenReady(session()->engine().read(find), this,
              [this, viewed = session()->viewed()](const Result<QList<Rival>> &rivals) {
                  if (rivals && session() && viewed == session()->viewed())
                      takeRivals(*rivals);
              });
}

void BranchChanges::takeRivals(const QList<Rival> &rivals) {
    if (std::exchange(m_rivals, rivals) == rivals)
        return;
    emit baselinesChanged();
    if (m_against != noEntry && baseline() < ownBaselines)
        setBaseline(0);
    emit baselineChanged();
}

} // namespace coppice
