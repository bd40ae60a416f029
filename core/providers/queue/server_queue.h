#pragma once

#include "providers/queue/call.h"

#include <QPointer>

namespace coppice {

// Decides which requests one server sees at once, over all sessions. Live requests go first, in order. Background
// work runs in the gaps, and gives way at once to a live request that it cannot run beside.
class ServerQueue : public QObject {
    Q_OBJECT

public:
    explicit ServerQueue(QObject *parent = nullptr);

    // Nothing is reported before control has returned to the event loop.
    void add(Call *call);
    // Lets background work begin now, although a turn will soon go on.
    void openGap();

private:
    void schedule();
    void yieldTo(const Call &live);
    bool mayStart(const Call &call) const;
    QList<Call *> runningInBackground() const;

    QList<QPointer<Call>> m_calls;
    QTimer m_scheduling{this};
    QTimer m_betweenSteps{this};
};

} // namespace coppice
