#include "ui/costs/request_timeline.h"

#include "costs/break_wording.h"
#include "costs/request_wording.h"

namespace coppice {
namespace {

QString markOf(const Tree &tree, const LedgerRow &request) {
    if (request.outcome == Outcome::Failed)
        return u"failed"_s;
    QString mark;
    for (const Node *node = tree.find(request.leaf);
         request.account.purpose == Purpose::Turn && node && node->kind != Kind::Assistant;
         node = tree.find(node->parent)) {
        if (node->marks.testFlag(Node::Compacts))
            return u"compaction"_s;
        if (node->kind == Kind::Rewrite)
            mark = u"prune"_s;
    }
    return mark;
}

} // namespace

RequestTimeline::RequestTimeline(QObject *parent) : SessionReading(parent) {
    connect(this, &SessionReading::requestEnded, this, &StoreReading::reload);
}

StoreReading::Job RequestTimeline::job() {
    return [this, id = session()->id(), tree = session()->tree()](const Store &store, const Settings &) {
        return store.ledger().rows(id).map([&](const QList<LedgerRow> &requests) -> Show {
            qint64 peak = 1;
            for (const LedgerRow &request : requests)
                peak = std::max(peak, request.usage.prompt());
            const auto share = [&](qint64 tokens) { return static_cast<double>(tokens) / static_cast<double>(peak); };
            QList<TimelineBar> bars;
            for (const LedgerRow &request : requests)
                bars += {share(request.usage.cacheRead), share(request.usage.prompt() - request.usage.cacheRead),
                         markOf(tree, request),          request.account.purpose != Purpose::Turn,
                         request.cacheBreak.has_value(), static_cast<int>(request.node()),
                         static_cast<int>(request.id)};
            return [this, requests, bars, peak] {
                m_requests = requests;
                m_marks.clear();
                for (const TimelineBar &bar : bars)
                    m_marks += bar.mark;
                m_peak = shortCount(peak);
                m_bars.fill(bars);
            };
        });
    };
}

QString RequestTimeline::describe(int bar) const {
    if (bar < 0 || bar >= m_requests.size())
        return {};
    const LedgerRow &request = m_requests[bar];
    const QHash<QString, QString> marks{{u"compaction"_s, tr(", after a compaction")},
                                        {u"prune"_s, tr(", after a prune")}};
    const QString text = headlineOf(request) + marks.value(m_marks[bar]) + u'\n' + usageSentence(request);
    return request.cacheBreak ? text + u'\n' + tr("Cache break: %1").arg(headlineOf(*request.cacheBreak)) : text;
}

} // namespace coppice
