#include "compaction/preparation.h"

#include "compaction/appendix.h"
#include "context/cuts.h"
#include "context/shortening.h"

namespace coppice {
namespace {

QList<EntryPtr> pinnedOnPath(const Journal &journal) {
    QList<EntryId> ids;
    std::ranges::copy_if(journal.pins(), std::back_inserter(ids), [&](EntryId id) { return journal.isOnPath(id); });
    std::ranges::sort(ids);
    return journal.store().entries().load(journal.session(), ids).value_or(QList<EntryPtr>());
}

} // namespace

Preparation::Preparation(Journal &journal, Sender &sender, HeadSource heads, Plan plan, const Budget &budget)
    : m_journal(journal),
      m_sender(sender),
      m_heads(std::move(heads)),
      m_plan(std::move(plan)),
      m_budget(budget),
      m_basis(journal.context().lastRewrite()),
      m_warmer(sender) {
    // The ids in between are those of other branches through the covered entry, which must keep all that follows it.
    m_plan.firstKept = std::min(m_plan.firstKept, m_plan.covered + 1);
    rebuild();
}

std::optional<std::pair<Plan, Summary>> Preparation::stored(const Journal &journal) {
    const auto all = journal.store().preparedRewrites().of(journal.session()).value_or(QHash<EntryId, Rewrite>());
    EntryId newest = noEntry;
    for (const auto &[covered, rewrite] : all.asKeyValueRange())
        if (covered > std::max(newest, journal.context().lastRewrite()) && journal.isOnPath(covered))
            newest = covered;
    const auto compaction = all.value(newest).compaction;
    if (!compaction)
        return {};
    return {{Plan{newest, compaction->firstKept, true}, Summary{compaction->summary, compaction->method}}};
}

std::optional<std::pair<Plan, Summary>> Preparation::shorterAgain(const Journal &journal, const Budget &budget,
                                                                  const QList<Note> &notes) {
    const auto &applied = journal.context().compaction();
    if (!applied)
        return {};
    const Compaction again =
        compactionBefore(applied->firstKept, journal.context(), budget, pinnedOnPath(journal), notes);
    if (again.appendix.size() >= applied->appendix.size())
        return {};
    return {{Plan{journal.leaf(), applied->firstKept, true}, Summary{applied->summary, applied->method}}};
}

void Preparation::summarise(Compaction::Method first, const Utf8 &instructions) {
    const SummaryOrder order{present(),
                             m_plan,
                             m_budget,
                             m_rewrite.compaction->appendix,
                             instructions,
                             first,
                             m_sender.settings().summaryModel};
    m_job = std::make_unique<ModelJob>(m_sender, m_journal.leaf());
    m_job->run([order](const Ask &ask) { return writeSummary(order, ask); },
               [this](const Summary &summary) {
                   m_job.reset();
                   setSummary(summary);
                   emit summarised();
               });
}

void Preparation::setSummary(const Summary &summary) {
    m_summary = summary;
    rebuild();
    // If this fails, a restart writes the summary again.
    (void)m_journal.store().preparedRewrites().put(m_journal.session(), m_plan.covered, m_rewrite);
}

void Preparation::followPath() {
    if (m_job && !m_sender.traits().keepsTwoPrefixes)
        m_job->revise(m_journal.leaf(),
                      [this](const Request &asked) { return replayedFrom(present(), m_budget, asked); });
}

void Preparation::rebuild() {
    m_head = m_heads(present().setup());
    m_rewrite = {m_plan.replacements};
    m_rewrite.replacements.removeIf([&](const Replacement &replacement) {
        return replacement.reason == Replacement::Reason::Pruned && m_journal.pins().contains(replacement.entry);
    });
    if (m_plan.summarises)
        m_rewrite.compaction =
            compactionBefore(m_plan.firstKept, present(), m_budget, pinnedOnPath(m_journal), m_head.notes);
    if (m_summary) {
        m_rewrite.compaction->summary = m_summary->text;
        m_rewrite.compaction->method = m_summary->method;
    }
    m_warmer.reset(present(), future());
}

void Preparation::keepFrom(EntryId firstKept) {
    if (firstKept >= m_plan.firstKept)
        return;
    m_plan.firstKept = firstKept;
    rebuild();
}

void Preparation::pruneOvergrownTail() {
    if (m_warmer.isUnderWay())
        return;
    QList<Replacement> prunes =
        prunesBefore(present(), firstOfTail(present(), m_budget, m_budget.keptTail), m_journal.pins());
    prunes.removeIf([first = firstUntouched()](const Replacement &prune) { return prune.entry < first; });
    if (prunes.isEmpty())
        return;
    Rewrite further = m_rewrite;
    further.replacements += prunes;
    const Context future = this->future();
    const WarmMark rewound = m_warmer.mark().before(prunes.first().entry, future);
    if (rewound.debt(contextAfter(further)) < m_warmer.mark().debt(future) * 9 / 10) {
        m_rewrite = further;
        m_warmer.setMark(rewound);
    }
}

EntryId Preparation::firstUntouched() const {
    const QList<Replacement> &replaced = m_rewrite.replacements;
    return std::max(m_plan.firstKept, replaced.isEmpty() ? noEntry : replaced.last().entry + 1);
}

qint64 Preparation::tailTokens() const {
    return present().tokensFrom(firstUntouched());
}

void Preparation::forget() {
    // If this fails, it is only offered again.
    (void)m_journal.store().preparedRewrites().drop(m_journal.session(), m_plan.covered);
}

bool Preparation::holdsForPath() const {
    return m_journal.isOnPath(m_plan.covered) && present().lastRewrite() == m_basis;
}

qint64 Preparation::tokensToWrite() const {
    const qint64 expected = m_budget.expectedSummary();
    return m_job ? std::max(expected - m_job->writtenBytes() / 4, expected / 8) : 0;
}

Context Preparation::future() const {
    return contextAfter(m_rewrite);
}

Context Preparation::contextAfter(const Rewrite &rewrite) const {
    Context future = present();
    if (m_head.setup != future.setup())
        future.append({.body = m_head.setup});
    future.append({.id = m_journal.nextId(), .body = rewrite});
    return future;
}

void Preparation::hurry() {
    if (m_job)
        m_job->hurry();
    m_warmer.hurry();
}

Result<void> Preparation::apply() {
    const Context future = this->future();
    Rewrite rewrite = m_rewrite;
    rewrite.tokensBefore = present().tokens();
    rewrite.tokensAfter = future.tokens();
    rewrite.warmed = m_warmer.hasFinishedOnce();
    m_warmer.pause();

    if (m_head.setup != present().setup())
        if (const auto changed = m_journal.append(m_head.setup); !changed)
            return failure(changed.error());
    if (rewrite.compaction)
        rewrite.compaction->firstKept = future.items().isEmpty() ? m_journal.nextId() : future.items().first().id();
    return m_journal.append(rewrite).map([](const EntryPtr &) {});
}

} // namespace coppice
