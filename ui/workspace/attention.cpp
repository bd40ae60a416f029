#include "ui/workspace/attention.h"

#include "base/overloaded.h"

namespace coppice {

int Attention::working() const {
    return int(std::ranges::count_if(m_marks, [](Mark mark) { return mark == Working || mark == NeedsApproval; }));
}

void Attention::setWindowActive(bool active) {
    m_windowActive = active;
    emit windowActiveChanged();
    markAsSeen();
}

void Attention::setShown(SessionId session) {
    m_shown = session;
    markAsSeen();
}

void Attention::receive(SessionViewModel &session, const event::Event &event) {
    const SessionId id = session.id();
    const auto notify = [&](const QString &body) {
        if (!isInSight(id))
            emit noticeWanted(session.title(), body);
    };
    match(
        event,
        [&](const event::Activity &) {
            if (session.turn()->isRunning())
                setMark(id, session.turn()->isAwaitingApproval() ? NeedsApproval : Working);
        },
        [&](const ApprovalRequest &request) { notify(tr("Needs your approval: %1").arg(request.title)); },
        [&](const event::Failed &) { m_failedTurns += id; }, [&](const event::Appended &) { m_failedTurns -= id; },
        [&](const event::Settled &) {
            const bool failed = m_failedTurns.remove(id);
            if (markOf(id) != Working && markOf(id) != NeedsApproval)
                return;
            setMark(id, failed ? Failed : Finished);
            markAsSeen();
            notify(failed ? tr("Stopped with an error") : tr("Finished"));
        },
        [](const auto &) {});
}

void Attention::setMark(SessionId session, Mark mark) {
    if (markOf(session) == mark)
        return;
    m_marks[session] = mark;
    emit markChanged(int(session));
}

void Attention::markAsSeen() {
    if (m_windowActive && (markOf(m_shown) == Finished || markOf(m_shown) == Failed))
        setMark(m_shown, Nothing);
}

} // namespace coppice
