#include "tools/mcp/server.h"

#include "tools/mcp/variables.h"

namespace coppice::mcp {

Server::Server(QString name, Launching launching, WorkFolder folder)
    : m_name(std::move(name)),
      m_launching(std::move(launching)),
      m_folder(std::move(folder)),
      m_memory(m_name, settings(), m_folder),
      m_tools(listedTools(m_name, m_memory.read())) {}

void Server::start() {
    if (m_state == State::Starting || m_state == State::Ready)
        return;
    enter(State::Starting);
    const Result<McpServerSettings> whole = withVariablesFilled(settings(), m_folder);
    if (!whole) {
        QTimer::singleShot(0, this, [this, cause = whole.error().message] { end({Fault::Kind::Broken, cause}); });
        return;
    }
    Launching launching = m_launching;
    launching.server = *whole;
    m_connection = std::make_unique<Connection>(launching);
    connect(m_connection.get(), &Connection::ready, this, &Server::list);
    connect(m_connection.get(), &Connection::toolsChanged, this, &Server::list);
    connect(m_connection.get(), &Connection::ended, this, &Server::end);
}

void Server::restart() {
    if (m_state == State::Starting && !m_connection) // its entry is about to be refused
        return;
    Connection *old = dropConnection();
    m_state = State::Idle;
    if (old)
        old->close();
    start();
}

void Server::list() {
    m_listIsStale = std::exchange(m_listing, true);
    if (!m_connection->hasTools())
        takeListing({});
    else if (!m_listIsStale)
        listFrom({}, {});
}

void Server::listFrom(const QJsonObject &params, const QJsonArray &before) {
    constexpr qsizetype mostTools = 2000;
    const auto answered = [this, self = QPointer(this), asked = m_connection.get(), params,
                           before](const Answer &answer) {
        if (!self || asked != m_connection.get())
            return;
        if (!answer && m_state == State::Ready) { // the list in hand will do, and calls may be running
            m_listing = false;
            return;
        }
        if (!answer) {
            end(answer.error());
            return;
        }
        QJsonArray listing = before;
        const QJsonArray page = answer->value(u"tools").toArray();
        for (const auto &tool : page)
            listing += tool;
        const QJsonValue cursor = answer->value(u"nextCursor");
        if (!cursor.isString() || page.isEmpty() || cursor == params[u"cursor"] || listing.size() > mostTools)
            takeListing(listing);
        else
            listFrom({{u"cursor"_s, cursor}}, listing);
    };
    m_connection->send(
        {.method = u"tools/list"_s, .params = params, .patience = m_launching.startPatience, .answered = answered});
}

void Server::takeListing(const QJsonArray &listing) {
    m_listing = false;
    const QList<ListedTool> before = std::exchange(m_tools, listedTools(m_name, listing));
    if (m_tools != before)
        m_memory.write(listing);
    if (m_listIsStale)
        list();
    enter(State::Ready);
    if (m_tools != before)
        emit toolsChanged();
}

Connection *Server::dropConnection() {
    m_listing = false;
    if (m_connection) {
        m_connection->disconnect(this);
        m_connection->deleteLater();
    }
    return m_connection.release();
}

void Server::end(const Fault &fault) {
    dropConnection();
    m_problem = fault.text;
    enter(fault.kind == Fault::Kind::Forgotten && m_state == State::Ready ? State::Idle : State::Failed);
}

void Server::enter(State state) {
    if (std::exchange(m_state, state) != state)
        emit stateChanged();
}

} // namespace coppice::mcp
