#include "ui/session/context_state.h"

namespace coppice {

static_assert(int(ContextState::Dropped) == int(RewriteStatus::State::Dropped));

QString ContextState::fill() const {
    if (m_gauge.window <= 0)
        return {};
    return tr("%1 % of %2").arg(100 * m_gauge.total() / m_gauge.window).arg(shortCount(m_gauge.window));
}

QString ContextState::breakdown() const {
    return tr("System prompt %1, tools %2, history %3 tokens.\nThe next context is prepared from %4 at the latest.")
        .arg(shortCount(m_gauge.system), shortCount(m_gauge.tools), shortCount(m_gauge.history),
             shortCount(m_gauge.threshold));
}

void ContextState::receive(const event::Event &event) {
    if (const auto *gauge = std::get_if<ContextGauge>(&event)) {
        m_gauge = *gauge;
        emit gaugeChanged();
    } else if (const auto *rewrite = std::get_if<RewriteStatus>(&event)) {
        m_rewrite = *rewrite;
        emit rewriteChanged();
    } else if (const auto *carrying = std::get_if<event::Carrying>(&event)) {
        m_carrying = carrying->underWay;
        emit carryingChanged();
    }
}

double ContextState::shareOf(qint64 tokens) const {
    return m_gauge.window > 0 ? std::min(1.0, double(tokens) / double(m_gauge.window)) : 0;
}

} // namespace coppice
