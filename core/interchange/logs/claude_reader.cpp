#include "interchange/logs/claude_thread.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>

#include <deque>
#include <ranges>

namespace coppice::logs {
namespace {

// The task's name, from the file that newer versions keep beside a sub-agent's log.
QString describedBeside(const QString &logPath) {
    QFile description(logPath.chopped(QFileInfo(logPath).suffix().size()) + u"meta.json"_s);
    if (!description.open(QIODevice::ReadOnly))
        return {};
    return QJsonDocument::fromJson(description.read(64 * 1024))[u"description"].toString();
}

// Sorts a file's lines by agent: version 1 wrote its sub-agents into the session's own file.
class ClaudeReader : public Reader {
public:
    explicit ClaudeReader(Problems &problems) : m_problems(problems) {}

    void read(Json line, const LineSpan &span) override {
        const Json type = line["type"];
        const bool isMessage = type == "assistant" || type == "user";
        if (!isMessage && !line["uuid"].isString()) {
            readBookkeeping(line, span);
            return;
        }
        if (!isMessage && !isOneOf(type, {"progress", "system", "attachment"}))
            m_problems.addUnknown(span, type);
        if (const QByteArrayView session = isMessage ? line["sessionId"].bytes() : QByteArrayView();
            !session.isEmpty() && session != m_session) {
            m_main.markAsCopies();
            m_session = session.toByteArray();
        }

        ClaudeThread &thread = line["isSidechain"].flag() ? subAgentOf(line) : m_main;
        thread.add(line, span);
        if (type == "assistant")
            thread.count(requestsOf(line, line["forkedFrom"].exists()));
        else if (const Json wrapped = line["data"]["message"]; wrapped["type"] == "assistant")
            thread.count(requestsOf(wrapped, true));
    }

    QList<Conversation> finish() override {
        Conversation session = m_main.finish(m_problems);
        session.key = u"claude:"_s + (m_session.isEmpty() ? m_problems.path() : QString::fromUtf8(m_session));
        session.callMarks.clear();
        for (const auto &[leaf, summary] : std::as_const(m_summaries))
            if (m_main.contains(leaf))
                session.title = summary;
        for (const QString &title : {m_generatedTitle, m_chosenTitle})
            if (!title.isEmpty())
                session.title = title;

        QList<Conversation> conversations{session};
        for (SubAgent &agent : m_subAgents)
            conversations += finishSubAgent(agent, session.key);
        return conversations;
    }

private:
    struct SubAgent {
        QByteArray id;
        ClaudeThread thread;
    };

    static QList<LoggedRequest> requestsOf(Json line, bool isCopy) {
        if (line["message"]["model"] == "<synthetic>")
            return {};
        QList<LoggedRequest> requests = claudeRequestsOf(line);
        for (LoggedRequest &request : requests)
            request.isCopy = isCopy;
        return requests;
    }

    void readBookkeeping(Json line, const LineSpan &span) {
        const Json type = line["type"];
        if (type == "summary")
            m_summaries.emplaceBack(idOf(line["leafUuid"]), line["summary"].string());
        else if (type == "custom-title")
            m_chosenTitle = line["customTitle"].string();
        else if (type == "ai-title")
            m_generatedTitle = line["aiTitle"].string();
        else if (!isOneOf(type, {"file-history-snapshot", "queue-operation", "permission-mode", "last-prompt", "mode",
                                 "atis-latch", "agent-name", "agent-color", "agent-setting", "pr-link", "tag",
                                 "worktree-state", "attribution-snapshot"}))
            m_problems.addUnknown(span, type);
    }

    ClaudeThread &subAgentOf(Json line) {
        const QByteArrayView id = line["agentId"].bytes();
        const Hash parent = idOf(line["parentUuid"]);
        const Hash uuid = idOf(line["uuid"]);
        for (SubAgent &agent : m_subAgents | std::views::reverse)
            if (id.isEmpty() ? agent.thread.contains(parent) || agent.thread.contains(uuid) : agent.id == id)
                return agent.thread;
        return m_subAgents.emplace_back(SubAgent{id.isEmpty() ? line["uuid"].text() : id.toByteArray()}).thread;
    }

    Conversation finishSubAgent(SubAgent &agent, const QString &caller) {
        Conversation conversation = agent.thread.finish(m_problems);
        conversation.key = caller + u'/' + QString::fromUtf8(agent.id);
        conversation.caller = caller;
        conversation.callMarks.prepend(hashOf("agent", agent.id));
        if (agent.id.startsWith("acompact-")) {
            conversation.title = u"Writing a compaction's summary"_s;
            for (LoggedRequest &request : conversation.requests)
                request.purpose = Purpose::Summary;
        } else if (const QString task = describedBeside(m_problems.path()); !task.isEmpty()) {
            conversation.title = task;
        }
        return conversation;
    }

    Problems &m_problems;
    QByteArray m_session; // a resumed file begins with lines of the session that it came from
    ClaudeThread m_main;
    std::deque<SubAgent> m_subAgents;
    QList<std::pair<Hash, QString>> m_summaries; // by their leaf, which may be in another file
    QString m_generatedTitle;
    QString m_chosenTitle;
};

} // namespace

std::unique_ptr<Reader> claudeReader(Problems &problems) {
    return std::make_unique<ClaudeReader>(problems);
}

} // namespace coppice::logs
