#include "terminal_costs.h"

#include "../records/inspection_text.h"
#include "costs/break_wording.h"
#include "engine/cap_keeper.h"
#include "engine/prices_ahead.h"
#include "reports/report_sheet.h"

namespace coppice::cli {
namespace {

Result<Forecast> forecastAtLeaf(const Conversation &conversation) {
    const Engine &engine = conversation.engine();
    return engine.store().sessions().find(conversation.session()).and_then([&](const SessionInfo &info) {
        return forecastFor(engine.store(), engine.settings(), info.id, info.leaf);
    });
}

Result<Totals> pricedTotals(const Conversation &conversation) {
    const Engine &engine = conversation.engine();
    Ledger ledger = engine.store().ledger();
    Result<Totals> totals = ledger.totals(conversation.session());
    if (!totals || totals->requestsWithoutRates == 0)
        return totals;
    // Prices on the command line are meant for this model alone, and the file may have gained some since the start.
    // What cannot be priced now stays unpriced.
    (void)ledger.priceUnpriced(engine.settings(), conversation.model().id);
    (void)loadSettings(engine.home()).and_then([&](const Settings &saved) { return ledger.priceUnpriced(saved); });
    return ledger.totals(conversation.session());
}

} // namespace

Result<QString> nextRequestText(const Conversation &conversation) {
    const Engine &engine = conversation.engine();
    return SessionRecord::read(engine.store(), conversation.session())
        .and_then([&](const SessionRecord &record) {
            return inspectNext(record, record.info().leaf, outlooksFor(record, engine.settings()));
        })
        .map([](const InspectedRequest &next) { return QString::fromUtf8(inspectionAsText(next)).trimmed(); });
}

Result<QString> sessionCostText(const Conversation &conversation) {
    return pricedTotals(conversation).map(figuresText);
}

Result<QString> allowUnpricedModel(const Conversation &conversation) {
    return forecastAtLeaf(conversation).and_then([&](const Forecast &forecast) {
        return giveLeaveToSpend(conversation.engine().store(), conversation.session(), forecast.model).map([&] {
            return u"In this session %1 may be used without a price."_s.arg(forecast.model.id);
        });
    });
}

QString breakLine(const Conversation &conversation) {
    const Store &store = conversation.engine().store();
    const QList<LedgerRow> breaks = store.ledger().breaks(conversation.session()).value_or(QList<LedgerRow>());
    const EntryId leaf = store.sessions().find(conversation.session()).value_or(SessionInfo{}).leaf;
    const auto met = std::ranges::find(breaks, leaf, &LedgerRow::produced);
    if (met == breaks.end())
        return {};
    return u"Cache break: %1 · %2"_s.arg(headlineOf(*met->cacheBreak),
                                         priceText(met->cacheBreak->tokens, met->breakCost(), met->breakMs()));
}

QStringList priceHints(const Conversation &conversation) {
    const Engine &engine = conversation.engine();
    const SessionId session = conversation.session();
    const Result<Forecast> forecast = forecastAtLeaf(conversation);
    if (!forecast)
        return {};
    QStringList hints;
    if (forecast->request.cacheBreak)
        hints += rereadSentence(forecast->request);
    if (const std::optional<Setup> waiting = engine.waitingSetup(session))
        hints += toolChangeSentence(engine.store(), engine.settings(), session, forecast->request.leaf, *waiting)
                     .value_or(u"The tools have changed."_s) +
                 u" /refresh takes them up."_s;
    if (needsLeaveToSpend(engine.store(), engine.settings(), session, forecast->model))
        hints += u"This model has no known price, so your spending cap cannot be kept. /unpriced allows it."_s;
    return hints;
}

QString costStatus(const Conversation &conversation) {
    const Totals totals = pricedTotals(conversation).value_or(Totals{});
    if (totals.requests == 0)
        return {};
    return (totals.hitRate() ? u" · cache "_s + percentText(totals.hitRate()) : QString()) + u" · "_s +
           totals.costText();
}

} // namespace coppice::cli
