#include "interchange/logs/outline.h"

namespace coppice::logs {

Outline::Outline() : m_newestChild{noStep} {
    m_conversation.steps += Step{.body = Setup()};
}

StepIndex Outline::add(StepIndex parent, Step step) {
    const StepIndex index = m_conversation.steps.size();
    step.parent = parent;
    if (m_conversation.startedAt == 0)
        m_conversation.startedAt = step.time;
    if (step.time == 0)
        step.time = std::max(m_conversation.steps.at(step.parent).time, m_conversation.startedAt);
    if (std::holds_alternative<Rewrite>(step.body))
        step.refersTo = onPathTo(step.parent, step.refersTo);
    m_newestChild[step.parent] = index;
    m_newestChild += noStep;
    m_conversation.steps += std::move(step);
    return index;
}

void Outline::add(LoggedRequest request) {
    if (request.usage.prompt() + request.usage.output == 0)
        return;
    if (request.producedStep) {
        if (auto *reply = std::get_if<AssistantMessage>(&(*this)[request.step].body)) {
            reply->promptTokens = request.usage.prompt();
            reply->outputTokens = request.usage.output;
        }
    }
    if (request.time == 0)
        request.time = m_conversation.startedAt;
    m_conversation.requests += std::move(request);
}

Conversation Outline::finish() {
    Step &head = (*this)[root];
    head.time = m_conversation.startedAt;
    Model &model = std::get<Setup>(head.body).model;
    for (const LoggedRequest &request : std::as_const(m_conversation.requests)) {
        if (request.sharesContext) {
            model = {.id = request.model, .service = request.service};
            break;
        }
    }
    return std::move(m_conversation);
}

StepIndex Outline::pastLooseNotes(StepIndex parent) const {
    StepIndex end = parent;
    for (StepIndex child = m_newestChild.at(end); child != noStep; child = m_newestChild.at(end)) {
        if (!std::holds_alternative<Note>(m_conversation.steps.at(child).body))
            return parent;
        end = child;
    }
    return end;
}

StepIndex Outline::onPathTo(StepIndex leaf, StepIndex wanted) const {
    if (wanted == noStep)
        return noStep;
    while (leaf > wanted)
        leaf = m_conversation.steps.at(leaf).parent;
    return leaf == wanted ? wanted : noStep;
}

} // namespace coppice::logs
