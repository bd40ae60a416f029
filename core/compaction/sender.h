#pragma once

#include "compaction/servers.h"
#include "store/journal.h"

namespace coppice {

// The ledger's side of one session.
struct Accounts {
    std::function<Result<void>(Request &)> admit;
    std::function<Result<void>(EntryId leaf, EntryId produced, const Request &, const Reply &)> record;
};

// Every request of one session goes through here: into its server's queue with the manners that the server calls for,
// and from there into the ledger and the cache profile.
class Sender : public QObject {
    Q_OBJECT

public:
    // `servers`, `journal` and `settings` must outlive it.
    Sender(Servers &servers, const Journal &journal, const Settings &settings, Accounts accounts);

    // A live request for the journal's leaf. Pass its reply to recordTurn(), once that is stored.
    Call *sendTurn(const Request &request, QObject *parent);
    void recordTurn(const Request &request, const Reply &reply, EntryId leaf, EntryId produced);
    // Background work, made from the path to `leaf`, as if that ended in the rewrite `assumed`.
    Call *sendAside(const Request &request, EntryId leaf, QObject *parent, const std::optional<Rewrite> &assumed = {});

    // These are of the journal's present model.
    CacheTraits traits() const { return m_servers.traitsOf(m_journal.context().setup(), m_settings); }
    Speeds speeds() const { return m_servers.profileOf(model()).speeds(); }
    std::optional<Prices> prices() const { return chargesOf(model(), m_settings); }
    bool overlapIsProven() const;
    void openGap() { m_servers.queueOf(model()).openGap(); }
    void learn(CacheProfile::Trait trait, bool holds, const QString &evidence);

    const ContextSettings &settings() const { return m_settings.context; }

signals:
    void warned(const QString &message);

private:
    const Model &model() const { return m_journal.context().setup().model; }
    Call *send(const Request &request, const Manners &manners, EntryId leaf, QObject *parent);
    Request withDeparture(Request request, EntryId leaf, const std::optional<Rewrite> &assumed = {}) const;
    void tryOverlapBeside(const Call &summary, EntryId leaf);
    void recordWhenFinished(Call *call, EntryId leaf);
    void record(const Request &request, const Reply &reply, EntryId leaf, EntryId produced);
    void update(const Model &model, const CacheProfile &profile);
    qint64 repeatedTokens() const;

    Servers &m_servers;
    const Journal &m_journal;
    const Settings &m_settings;
    Accounts m_accounts;

    struct Previous {
        qint64 promptTokens = 0;
        qint64 startedAt = 0;
        bool warmedSince = false;
    };
    std::optional<Previous> m_previous; // the last turn, while the path has only grown since
    qint64 m_repeating = 0;             // by the turn in flight
};

} // namespace coppice
