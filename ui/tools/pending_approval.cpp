#include "ui/tools/pending_approval.h"

namespace coppice {

void PendingApproval::setSession(SessionViewModel *session) {
    if (m_session)
        m_session->turn()->disconnect(this);
    m_session = session;
    if (session)
        connect(session->turn(), &TurnState::approvalChanged, this, &PendingApproval::follow);
    emit sessionChanged();
    follow();
}

void PendingApproval::follow() {
    m_request = m_session ? m_session->turn()->approval().value_or(ApprovalRequest()) : ApprovalRequest();
    emit changed();
}

void PendingApproval::answer(ApprovalAnswer answer) {
    if (!m_session || !isWaiting())
        return;
    answer.id = std::exchange(m_request, {}).id;
    m_session->perform(answer);
    emit changed();
}

} // namespace coppice
