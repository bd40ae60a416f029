#pragma once

#include "compaction/sender.h"

#include <QPointer>

namespace coppice {

// Whether refreshing a prefix once more is expected to save money, after `rounds` refreshes with no new turn.
// `midTurn` means that a tool is running or waits for approval, so that the next request is all but certain.
bool keepAliveWillPay(const Rates &rates, qint64 tokens, int rounds, bool midTurn);

// Refreshes a paid cache shortly before it would expire.
class KeepAlive : public QObject {
    Q_OBJECT

public:
    // Both must outlive it.
    KeepAlive(const Journal &journal, Sender &sender);
    ~KeepAlive() override { stop(); }

    // A lifetime runs from the start of the request, in milliseconds since 1970.
    void start(const Request &sent, qint64 startedAt, bool midTurn);
    void stop();

private:
    void arm(qint64 startedAt);
    void refresh();

    const Journal &m_journal;
    Sender &m_sender;
    QTimer m_timer{this};
    QPointer<Call> m_call;
    Request m_request;
    qint64 m_expiresAt = 0;
    int m_rounds = 0;
    bool m_midTurn = false;
};

} // namespace coppice
