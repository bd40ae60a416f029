#include "ui/transcript/session_marks.h"

#include "base/futures.h"
#include "costs/break_wording.h"
#include "engine/engine_thread.h"
#include "ui/session/session_view_model.h"

namespace coppice {
namespace {

Result<RewriteIndex> readRewrites(const Store &store, SessionId session, const Tree &tree) {
    RewriteIndex index;
    for (const Node &node : tree.nodes()) {
        if (node.kind != Kind::Rewrite)
            continue;
        const auto entries = store.entries().load(session, {node.id});
        if (!entries)
            return failure(entries.error());
        index.add(node.id, *entries->first()->as<Rewrite>());
    }
    return index;
}

Result<SubAgents> readSubAgents(const Store &store, SessionId session) {
    return store.sessions()
        .find(session)
        .and_then([&](const SessionInfo &info) {
            return info.source.isEmpty() ? QList<SessionInfo>() : store.sessions().list(); // only imports have any
        })
        .map([&](const QList<SessionInfo> &all) {
            SubAgents found;
            for (const SessionInfo &other : all)
                if (other.caller == session)
                    found[other.calledAt].prepend({other.id, other.title});
            return found;
        });
}

Result<Marks> readMarks(const Store &store, SessionId session) {
    Marks marks;
    return store.sessions()
        .pins(session)
        .and_then([&](const QSet<EntryId> &pins) {
            marks.pins = pins;
            return store.sessions().labels(session);
        })
        .and_then([&](const QHash<EntryId, QString> &labels) {
            marks.labels = labels;
            return store.ledger().costByEntry(session);
        })
        .and_then([&](const QHash<EntryId, Money> &costs) {
            marks.costs = costs;
            return store.ledger().breaks(session);
        })
        .map([&](const QList<LedgerRow> &breaks) {
            for (const LedgerRow &row : breaks)
                if (const std::optional<CacheBreak> &broke = row.cacheBreak)
                    marks.cacheBreaks[row.produced] = {headlineOf(*broke),
                                                       priceText(broke->tokens, row.breakCost(), row.breakMs())};
            return marks;
        });
}

} // namespace

Fate Marks::fateOf(EntryId entry, const QList<EntryId> &path, EntryId firstKept) const {
    const Fate fate = rewrites.replacementOf(entry, path);
    const bool summarised = entry < firstKept && !pins.contains(entry) && std::ranges::binary_search(path, entry);
    return summarised && (fate == Fate::Seen || fate == Fate::Trimmed) ? Fate::Summarised : fate;
}

SessionMarks &SessionMarks::of(SessionViewModel &session) {
    auto *known = session.findChild<SessionMarks *>(QString(), Qt::FindDirectChildrenOnly);
    return known ? *known : *new SessionMarks(session);
}

SessionMarks::SessionMarks(SessionViewModel &session) : QObject(&session), m_session(session) {
    connect(&session, &SessionViewModel::treeReset, this, &SessionMarks::loadRewrites);
    connect(&session, &SessionViewModel::appended, this, [this](const EntryPtr &entry) {
        if (const auto *rewrite = entry->as<Rewrite>()) {
            m_marks.rewrites.add(entry->id, *rewrite);
            emit changed();
        }
    });
    connect(&session, &SessionViewModel::happened, this, [this](const event::Event &event) {
        if (std::holds_alternative<event::Used>(event) || std::holds_alternative<event::Settled>(event))
            reload();
    });
    loadRewrites();
    loadSubAgents();
    reload();
}

void SessionMarks::loadRewrites() {
    const auto read = [id = m_session.id(), tree = m_session.tree()](const Store &store) {
        return readRewrites(store, id, tree);
    };
    whenReady(m_session.engine().read(read), this, [this](const Result<RewriteIndex> &index) {
        if (!index || index->isEmpty())
            return;
        m_marks.rewrites.merge(*index);
        emit changed();
    });
}

void SessionMarks::loadSubAgents() {
    const auto read = [id = m_session.id()](const Store &store) { return readSubAgents(store, id); };
    whenReady(m_session.engine().read(read), this, [this](const Result<SubAgents> &found) {
        if (!found || found->isEmpty())
            return;
        m_marks.subAgents = *found;
        emit changed();
    });
}

void SessionMarks::take(Marks marks) {
    marks.rewrites = m_marks.rewrites;
    marks.subAgents = m_marks.subAgents;
    std::swap(m_marks, marks);
    if (marks.pins != m_marks.pins || marks.labels != m_marks.labels || marks.cacheBreaks != m_marks.cacheBreaks)
        emit changed();
    else if (!m_marks.costs.isEmpty())
        emit costsChanged();
}

void SessionMarks::reload() {
    m_stale = m_loading;
    if (std::exchange(m_loading, true))
        return;
    const auto read = [id = m_session.id()](const Store &store) { return readMarks(store, id); };
    whenReady(m_session.engine().read(read), this, [this](const Result<Marks> &marks) {
        m_loading = false;
        if (marks)
            take(*marks);
        if (m_stale)
            reload();
    });
}

} // namespace coppice
