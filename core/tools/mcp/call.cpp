#include "tools/mcp/call.h"

#include "tools/mcp/call_result.h"
#include "tools/worker_job.h"

namespace coppice::mcp {
namespace {

class CallJob : public ToolJob {
public:
    CallJob(std::shared_ptr<Server> server, const ListedTool &tool, const QJsonObject &arguments)
        : m_server(std::move(server)),
          m_params{{u"name"_s, tool.name}, {u"arguments"_s, arguments}},
          m_headers(tool.headersFor(arguments)) {
        sendWhenReady();
    }

    ~CallJob() override { withdraw(); }

    void stop() override {
        if (!m_ending)
            endWith(startReporting(ToolOutput::stopped()));
    }

private:
    void sendWhenReady() {
        disconnect(m_waiting);
        m_server->start();
        if (m_server->connection()) {
            send();
            return;
        }
        m_waiting = connect(m_server.get(), &Server::stateChanged, this, [this] {
            if (m_server->state() == Server::State::Failed)
                fail(u"is not available: "_s + m_server->problem());
            else
                sendWhenReady();
        });
    }

    void send() {
        m_connection = m_server->connection();
        m_request = m_connection->send(
            {.method = u"tools/call"_s,
             .params = m_params,
             .headers = m_headers,
             .patience = std::chrono::milliseconds(std::llround(m_server->settings().timeoutSeconds * 1000)),
             .answered = [this](const Answer &answer) { answer ? take(*answer) : take(answer.error()); },
             .progressed = [this](const QJsonObject &progress) { emit printed(progressLine(progress)); }});
    }

    void take(const QJsonObject &result) {
        constexpr int mostRounds = 20;
        m_connection.clear();
        if (result[u"resultType"] != "input_required"_L1) {
            endWith(startReading([result] { return outputOf(result); }));
        } else if (result[u"inputRequests"].toObject().isEmpty() && ++m_rounds < mostRounds) {
            m_params[u"requestState"] = result[u"requestState"];
            sendWhenReady();
        } else {
            fail(u"wants input from the user or from a model, which Coppice cannot give it"_s);
        }
    }

    void take(const Fault &fault) {
        if (fault.kind != Fault::Kind::Silent)
            m_connection.clear();
        if (fault.kind == Fault::Kind::Forgotten && !std::exchange(m_reconnected, true))
            sendWhenReady();
        else if (fault.kind == Fault::Kind::Silent || fault.kind == Fault::Kind::Broken)
            fail(u"did not finish the call, which may or may not have taken effect: "_s + fault.text);
        else
            fail(u"refused the call: "_s + fault.text);
    }

    void fail(const QString &what) {
        const QString message = u"The MCP server \"%1\" %2."_s.arg(m_server->name(), what);
        endWith(startReporting(ToolOutput::saying(message.toUtf8(), Outcome::Failed)));
    }

    void endWith(std::unique_ptr<ToolJob> ending) {
        withdraw();
        m_ending = std::move(ending);
        connect(m_ending.get(), &ToolJob::finished, this, &ToolJob::finished);
    }

    void withdraw() {
        disconnect(m_waiting);
        if (m_connection)
            std::exchange(m_connection, nullptr)->cancel(m_request);
    }

    std::shared_ptr<Server> m_server;
    QJsonObject m_params;
    HttpHeaders m_headers;

    QMetaObject::Connection m_waiting;
    QPointer<Connection> m_connection; // while the server may be working on the request
    qint64 m_request = 0;
    int m_rounds = 0;
    bool m_reconnected = false;
    std::unique_ptr<ToolJob> m_ending;
};

} // namespace

std::unique_ptr<ToolJob> startCall(std::shared_ptr<Server> server, const ListedTool &tool,
                                   const QJsonObject &arguments) {
    return std::make_unique<CallJob>(std::move(server), tool, arguments);
}

} // namespace coppice::mcp
