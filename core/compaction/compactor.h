#pragma once

#include "compaction/context_status.h"
#include "compaction/hold.h"
#include "compaction/keep_alive.h"
#include "compaction/method_choice.h"
#include "compaction/preparation.h"

#include <QElapsedTimer>

namespace coppice {

// Keeps one session's prompt within its window. The turn loop asks it for room before each request and tells it how
// the request went. It takes each rewrite through its life, at the times that plan.h and readiness.h give.
class Compactor : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const Result<void> &)>;

    // `journal` and `sender` must outlive it.
    Compactor(Journal &journal, Sender &sender, HeadSource heads);

    // Calls `done`, perhaps at once, when nextRequest() may be sent.
    void makeRoom(Done done);
    Request nextRequest() const;
    // Once a good reply is stored.
    void replied(const Request &request, const Reply &reply);
    // The server found the prompt too long. The next makeRoom() goes by a smaller window.
    void overflowed();
    // The turn is over, and nobody waits any more. Background work goes on.
    void rest();

    // Compacts now, with the summary that is ready unless there are `instructions`.
    void compact(const Utf8 &instructions, Done done);
    // The same, before the next request.
    void compactSoon(const Utf8 &instructions);
    Result<void> editWaitingSummary(const Utf8 &summary);
    // Drops what is waiting, and holds the next rewrite on this path until there is no room left.
    void hold();
    // The path, the setup or the pins are not what they were.
    void review();

    Budget budget() const;
    ContextGauge gauge() const;
    const RewriteStatus &status() const { return m_status; }

signals:
    void statusChanged(const coppice::RewriteStatus &status);
    // A turn has to wait.
    void waiting();
    void warned(const QString &message);

private:
    Circumstances circumstances() const;
    void advance();
    void beginIfTime();
    void begin(const Plan &plan, const std::optional<Summary> &summary = {});
    void summarised();
    void warmIfUseful();
    void takeTimeOrGo();
    void forceRoom();
    Result<void> beginForced();
    Result<void> apply();
    void drop(const QString &reason);
    void release(const Result<void> &outcome);

    bool isForced() const;
    void reportProgress();
    void report(RewriteStatus::State state, const QString &detail = {});

    Journal &m_journal;
    Sender &m_sender;
    HeadSource m_heads;
    KeepAlive m_keepAlive;
    Hold m_hold;
    MethodChoice m_methods;
    std::unique_ptr<Preparation> m_next;
    RewriteStatus m_status;

    Phase m_phase = Phase::Resting;
    Done m_done;
    QTimer m_waitLimit{this};
    bool m_waited = false; // the time that this wait may take is used up
    int m_rewritesInWait = 0;
    std::optional<Utf8> m_demand; // the instructions for a compaction that was asked for
    bool m_demandBegun = false;
    bool m_manual = false; // the user asked, and no request follows
    std::optional<qint64> m_provenTooLong;

    Pace m_pace;
    QElapsedTimer m_sinceReply;
    Seconds m_pause{};
    qint64 m_sizeAtReply = 0;
};

} // namespace coppice
