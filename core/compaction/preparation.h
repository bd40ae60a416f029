#pragma once

#include "compaction/summariser.h"
#include "compaction/warmer.h"

namespace coppice {

// The setup and the notes that a session would have if it began now. A rewrite breaks the cache anyway, so it is the
// moment to take them up.
struct Head {
    Setup setup;
    QList<Note> notes;
};
using HeadSource = std::function<Head(const Setup &present)>;

// One rewrite, from its plan to the append that applies it. Until then it changes nothing that the model sees.
class Preparation : public QObject {
    Q_OBJECT

public:
    // `journal` and `sender` must outlive it.
    Preparation(Journal &journal, Sender &sender, HeadSource heads, Plan plan, const Budget &budget);

    // The summary that was stored for the journal's path, if there is one and no rewrite has come since.
    static std::optional<std::pair<Plan, Summary>> stored(const Journal &journal);

    // The present compaction once more, if it would be shorter now: a message that was unpinned stands beside the
    // summary until then.
    static std::optional<std::pair<Plan, Summary>> shorterAgain(const Journal &journal, const Budget &budget,
                                                                const QList<Note> &notes);

    // For a plan that summarises, one of these two gives it its summary.
    void summarise(Compaction::Method first, const Utf8 &instructions);
    void setSummary(const Summary &summary);
    // On a server that keeps one prefix, a replay of an older point would cut the newer turns out of its cache.
    void followPath();
    // Works out the rewrite again, after the pins, the path, the setup or the cut have changed.
    void rebuild();
    void keepFrom(EntryId firstKept);
    // If the tail has grown far past its size while the warm-up fell behind, prunes its older results too: what is
    // pruned need not be warmed.
    void pruneOvergrownTail();
    // Removes its summary from the store.
    void forget();

    const Plan &plan() const { return m_plan; }
    const std::optional<Summary> &summary() const { return m_summary; }
    bool holdsForPath() const;
    bool isSummarising() const { return m_job != nullptr; }
    qint64 tokensToWrite() const;
    // Of the newest entries that the rewrite leaves word for word.
    qint64 tailTokens() const;
    const Context &present() const { return m_journal.context(); }
    // The context as it would be if the rewrite were applied now.
    Context future() const;
    Warmer &warmer() { return m_warmer; }
    const Warmer &warmer() const { return m_warmer; }
    void warm() { m_warmer.warm(future(), m_journal.leaf(), m_rewrite); }
    void hurry();

    Result<void> apply();

signals:
    // The receiver may destroy the preparation.
    void summarised();

private:
    Context contextAfter(const Rewrite &rewrite) const;
    EntryId firstUntouched() const;

    Journal &m_journal;
    Sender &m_sender;
    HeadSource m_heads;
    Plan m_plan;
    Budget m_budget;
    EntryId m_basis; // the rewrite that the context had when this one was planned
    std::unique_ptr<ModelJob> m_job;
    std::optional<Summary> m_summary;
    Head m_head;
    Rewrite m_rewrite;
    Warmer m_warmer;
};

} // namespace coppice
