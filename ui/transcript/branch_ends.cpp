#include "ui/transcript/branch_ends.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "ui/transcript/entry_words.h"
#include "ui/transcript/forks.h"
#include "ui/transcript/session_marks.h"

#include <QLocale>

namespace coppice {
namespace {

// What a path has to itself since its last branch point.
struct Stretch {
    EntryId end = noEntry;
    EntryId firstMessage = noEntry;
    QString label;
    int turn = 0;
};

// Those that end a branch or at one of `otherEnds`, the newest first.
QList<Stretch> lastStretches(const Tree &tree, const QHash<EntryId, QString> &labels, const QList<EntryId> &otherEnds) {
    const Forks forks(tree);
    QList<Stretch> upTo;
    QList<bool> goesOn(tree.nodes().size(), false);
    for (const Node &node : tree.nodes()) {
        const qsizetype parent = tree.indexOf(node.parent);
        Stretch stretch = upTo.value(parent);
        if (parent >= 0)
            goesOn[parent] = true;
        if (!forks.childrenOf(node.parent).isEmpty())
            stretch = {.turn = stretch.turn};
        if (stretch.firstMessage == noEntry && (node.kind == Kind::User || node.kind == Kind::Assistant))
            stretch.firstMessage = node.id;
        stretch.end = node.id;
        stretch.label = labels.value(node.id, stretch.label);
        stretch.turn += node.kind == Kind::User ? 1 : 0;
        upTo += stretch;
    }
    QList<Stretch> last;
    for (qsizetype at = upTo.size() - 1; at >= 0; --at)
        if (!goesOn[at] || otherEnds.contains(upTo[at].end))
            last += upTo[at];
    return last;
}

struct NamedEnds {
    QList<int> ends;
    QStringList names;
};

Result<NamedEnds> nameEnds(const Store &store, SessionId session, const QList<Stretch> &stretches) {
    NamedEnds named;
    for (const Stretch &stretch : stretches) {
        const auto first =
            store.entries().load(session, {stretch.firstMessage == noEntry ? stretch.end : stretch.firstMessage});
        if (!first)
            return failure(first.error());
        named.ends += int(stretch.end);
        named.names += joinedWords({BranchEnds::tr("Turn %1").arg(QLocale().toString(stretch.turn)),
                                    stretch.label.isEmpty() ? headlineOf(*first->first()) : stretch.label});
    }
    return named;
}

} // namespace

void BranchEnds::componentComplete() {
    const auto read = [id = m_session->id(), tree = m_session->tree(),
                       labels = SessionMarks::of(*m_session).marks().labels,
                       otherEnds = QList{m_session->leaf(), m_session->viewed()}](const Store &store) {
        return nameEnds(store, id, lastStretches(tree, labels, otherEnds));
    };
    whenReady(m_session->engine().read(read), this, [this](const Result<NamedEnds> &named) {
        if (!named) {
            emit failed(named.error().message);
            return;
        }
        m_ends = named->ends;
        m_names = named->names;
        emit loaded();
    });
}

} // namespace coppice
