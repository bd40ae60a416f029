#pragma once

#include "compaction/sender.h"

#include <QElapsedTimer>
#include <QPointer>

namespace coppice {

// How much of a future prompt the server has read.
struct WarmMark {
    std::optional<EntryId> through; // nothing while even the summary is unread
    qint64 beyond = 0;              // tokens read past that by requests that were interrupted

    // Tokens that the next turn would read under `future`, but has cached now.
    qint64 debt(const Context &future) const;
    // What is left of it if `future` changes from the entry `changed` on.
    WarmMark before(EntryId changed, const Context &future) const;

private:
    qint64 unread(const Context &future) const;
};

// Has the server read a future prompt ahead of time, and knows how far it has come.
class Warmer : public QObject {
    Q_OBJECT

public:
    explicit Warmer(Sender &sender) : m_sender(sender) {}
    ~Warmer() override;

    // Begins anew. What `future` shares with `present` counts as read.
    void reset(const Context &present, const Context &future);
    // Sends `future`, which is the path to `leaf` with `rewrite`, as far as the server has seen the present, unless
    // that is under way or done.
    void warm(const Context &future, EntryId leaf, const Rewrite &rewrite);
    void hurry();
    // What the server has read so far stays in its cache.
    void pause();

    const WarmMark &mark() const { return m_mark; }
    void setMark(const WarmMark &mark) { m_mark = mark; }
    bool hasCaughtUp(const Context &future) const;
    bool isUnderWay() const { return m_call; }
    bool hasBegun() const { return m_begun; }
    bool hasFinishedOnce() const { return m_finishedOnce; }
    bool hasGivenUp() const { return m_failures >= 2; }

signals:
    void progressed();
    void gaveUp(const QString &reason);

private:
    void ended(const Reply &reply, EntryId target);

    Sender &m_sender;
    QPointer<Call> m_call;
    QElapsedTimer m_running;
    WarmMark m_mark;
    bool m_begun = false;
    bool m_finishedOnce = false;
    int m_failures = 0;
};

// The smallest request that makes a server read `context` up to its last reply.
Request warmUpRequest(const Context &context, Purpose purpose);

} // namespace coppice
