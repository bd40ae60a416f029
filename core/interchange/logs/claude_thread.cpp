#include "interchange/logs/claude_thread.h"

namespace coppice::logs {
namespace {

ToolResult resultOf(const ClaudeLine::Answer &answer, const QString &tool) {
    return {.callId = answer.callId, .tool = tool, .outcome = answer.failed ? Outcome::Failed : Outcome::Done};
}

} // namespace

void ClaudeThread::add(Json line, const LineSpan &span) {
    const Hash uuid = idOf(line["uuid"]);
    if (contains(uuid))
        return;
    const ClaudeLine &added = m_lines.emplaceBack(claudeLineOf(line, span));
    const Json parent = line["parentUuid"];
    const Hash parentId =
        idOf(parent.isString() || added.kind != ClaudeLine::Kind::Boundary ? parent : line["logicalParentUuid"]);
    if (parentId == Hash() && (!parent.exists() || added.kind == ClaudeLine::Kind::Boundary))
        m_links.addFollowing(uuid);
    else
        m_links.add(uuid, parentId, span.number);

    if (m_outline->folder.isEmpty())
        m_outline->folder = line["cwd"].string();
    if (added.kind == ClaudeLine::Kind::Prompt && m_outline->title.isEmpty()) {
        m_outline->title = titleFrom(typedInClaude(line));
        m_outline->callMarks += added.agentMark;
    }
}

void ClaudeThread::count(const QList<LoggedRequest> &requests) {
    const auto tokens = [](const Usage &usage) { return usage.prompt() + usage.output; };
    for (const LoggedRequest &request : requests) {
        const qsizetype known = m_requestByKey.value(request.key, -1);
        if (known < 0) {
            m_requestByKey.insert(request.key, m_requests.size());
            m_requests += request;
        } else if (tokens(request.usage) > tokens(m_requests.at(known).usage)) {
            m_requests[known].usage = request.usage;
            m_requests[known].model = request.model; // only a reply's last line says that it was fast
        }
    }
}

void ClaudeThread::markAsCopies() {
    for (LoggedRequest &request : m_requests)
        request.isCopy = true;
}

Conversation ClaudeThread::finish(Problems &problems) {
    const QList<qsizetype> order = m_links.arrange(problems);
    gatherReplies(order, problems);
    gatherResults(order);
    m_stepAfterLine.fill(noStep, m_lines.size());
    m_outline->steps.reserve(2 * m_replies.size() + 8);
    for (const qsizetype index : order) {
        const qsizetype parent = m_links.parentOf(index);
        m_stepAfterLine[index] = place(index, parent == Links::none ? Outline::root : m_stepAfterLine.at(parent));
    }
    // The last line may be a stray notice, so the leaf is the last that said something.
    for (qsizetype index = 0; index < m_lines.size(); ++index)
        if (m_lines.at(index).kind != ClaudeLine::Kind::Nothing || !m_lines.at(index).answers.isEmpty())
            m_outline->leaf = m_stepAfterLine.at(index);
    for (LoggedRequest &request : m_requests)
        m_outline.add(std::move(request));
    return m_outline.finish();
}

void ClaudeThread::gatherReplies(const QList<qsizetype> &order, Problems &problems) {
    m_replyOfLine.fill(-1, m_lines.size());
    QHash<Hash, qsizetype> byKey;
    for (const qsizetype index : order) {
        const ClaudeLine &line = m_lines.at(index);
        if (line.kind != ClaudeLine::Kind::ReplyPart)
            continue;
        qsizetype reply = byKey.value(line.reply, -1);
        if (const qsizetype previous = reply < 0 ? -1 : m_replies.at(reply).lines.last();
            previous >= 0 && previous != m_links.parentOf(index) &&
            m_lines.at(previous).promptTokens != line.promptTokens) {
            problems.add(line.source.line.number,
                         u"Replies to different prompts share one id, so only the largest is counted."_s);
            reply = -1;
        }
        if (reply < 0) {
            reply = m_replies.size();
            byKey.insert(line.reply, reply);
            m_replies.emplaceBack();
        }
        m_replies[reply].lines += index;
        m_replyOfLine[index] = reply;
    }
}

// Answers that find their call move to its reply. Those that are left stay where the log has them.
void ClaudeThread::gatherResults(const QList<qsizetype> &order) {
    QHash<QString, std::pair<qsizetype, QString>> openCalls;
    for (const qsizetype index : order) {
        ClaudeLine &line = m_lines[index];
        for (const ClaudeLine::Call &call : std::as_const(line.calls))
            openCalls.insert(call.id, {m_replyOfLine.at(index), call.tool});
        for (ClaudeLine::Answer &answer : line.answers) {
            if (!openCalls.contains(answer.callId))
                continue;
            const auto [reply, tool] = openCalls.take(answer.callId);
            m_replies[reply].results += {index, resultOf(answer, tool)};
            m_replyOfLine[index] = reply;
            answer.isPaired = true;
        }
    }
}

// A reminder that was written between two results leads nowhere in the log, but the model saw it: it is no branch.
StepIndex ClaudeThread::addStep(StepIndex parent, Step step) {
    return m_outline.add(m_outline.pastLooseNotes(parent), std::move(step));
}

StepIndex ClaudeThread::place(qsizetype index, StepIndex parent) {
    const ClaudeLine &line = m_lines.at(index);
    if (const qsizetype reply = m_replyOfLine.at(index); reply >= 0)
        parent = placeReply(m_replies[reply], parent);
    for (const ClaudeLine::Answer &answer : line.answers)
        if (!answer.isPaired)
            parent = placeResult({index, resultOf(answer, {})}, parent);

    switch (line.kind) {
    case ClaudeLine::Kind::Prompt:
        return addStep(parent, {.time = line.time, .body = UserMessage(), .sources = {line.source}});
    case ClaudeLine::Kind::Injected:
        return addStep(parent, injectedStep(line.time, line.source));
    case ClaudeLine::Kind::Failure:
        return m_outline.add(
            parent,
            {.time = line.time, .body = AssistantMessage{.outcome = Outcome::Failed}, .sources = {line.source}});
    case ClaudeLine::Kind::Summary:
        return placeCompaction(index, parent);
    default:
        return parent;
    }
}

StepIndex ClaudeThread::placeReply(Reply &reply, StepIndex parent) {
    if (reply.end != noStep)
        return reply.end;
    const ClaudeLine &first = m_lines.at(reply.lines.first());
    LoggedRequest &request = m_requests[m_requestByKey.value(first.reply)];
    reply.step = reply.end = addStep(parent, {.time = first.time, .body = AssistantMessage{.model = request.model}});
    request.step = reply.step;
    request.producedStep = true;
    for (const qsizetype index : std::as_const(reply.lines)) {
        m_outline[reply.step].sources += m_lines.at(index).source;
        for (const ClaudeLine::Call &call : m_lines.at(index).calls)
            if (call.promptMark != Hash())
                m_outline->calls.insert(call.promptMark, reply.step);
    }
    for (const Answered &answered : std::as_const(reply.results)) {
        reply.end = placeResult(answered, reply.end);
        if (const Hash mark = m_lines.at(answered.line).agentMark; mark != Hash())
            m_outline->calls.insert(mark, reply.step);
    }
    return reply.end;
}

StepIndex ClaudeThread::placeResult(const Answered &answered, StepIndex parent) {
    const ClaudeLine &line = m_lines.at(answered.line);
    return m_outline.add(
        parent, {.time = line.time, .body = answered.result, .sources = {{line.source.line, fillClaudeResult}}});
}

StepIndex ClaudeThread::placeCompaction(qsizetype index, StepIndex parent) {
    const ClaudeLine &summary = m_lines.at(index);
    Step step{.time = summary.time, .body = importedCompaction(), .sources = {summary.source}};
    qsizetype above = m_links.parentOf(index);
    while (above != Links::none && m_lines.at(above).kind == ClaudeLine::Kind::Nothing && m_replyOfLine.at(above) < 0)
        above = m_links.parentOf(above);
    if (above != Links::none && m_lines.at(above).kind == ClaudeLine::Kind::Boundary) {
        const ClaudeLine &boundary = m_lines.at(above);
        step.body = importedCompaction(boundary.promptTokens, boundary.tokensAfter);
        if (const qsizetype kept = m_links.find(boundary.firstKept); kept != Links::none)
            step.refersTo =
                m_replyOfLine.at(kept) < 0 ? m_stepAfterLine.at(kept) : m_replies.at(m_replyOfLine.at(kept)).step;
    }
    return addStep(parent, std::move(step));
}

} // namespace coppice::logs
