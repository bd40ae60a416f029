#include "ui/composer/message_history.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "ui/composer/draft.h"

namespace coppice {

bool MessageHistory::step(const QString &text, qsizetype direction) {
    if (!m_session || m_loading || (!text.isEmpty() && text != m_recalled))
        return false;
    const Tree &tree = m_session->tree();
    const QList<Node> &nodes = tree.nodes();
    qsizetype at = text.isEmpty() ? nodes.size() : tree.indexOf(m_entry);
    at += direction;
    while (at >= 0 && at < nodes.size() && nodes[at].kind != Kind::User)
        at += direction;
    if (at < 0)
        return false;
    if (at >= nodes.size()) {
        m_recalled.clear();
        emit recalled({});
        return true;
    }
    m_entry = nodes[at].id;
    m_loading = true;
    const auto load = [session = m_session->id(), entry = m_entry](const Store &store) {
        return writtenMessage(store, session, entry);
    };
    whenReady(m_session->engine().read(load), this, [this](const Result<Blocks> &message) {
        m_loading = false;
        m_recalled = message.map(typedTextOf).value_or(QString());
        emit recalled(m_recalled);
    });
    return true;
}

} // namespace coppice
