#include "ui/costs/session_cost.h"

#include "reports/report_sheet.h"

namespace coppice {

SessionCost::SessionCost(QObject *parent) : SessionReading(parent) {
    connect(this, &SessionReading::requestEnded, this, &StoreReading::reload);
    // A change of settings sends the gauge again, and may have given the model a price.
    connect(this, &SessionReading::sessionChanged, this, [this] {
        if (session())
            connect(session(), &SessionViewModel::happened, this, [this](const event::Event &event) {
                if (std::holds_alternative<ContextGauge>(event) && !session()->turn()->isRunning())
                    reload();
            });
    });
}

StoreReading::Job SessionCost::job() {
    return [this, id = session()->id(), folder = session()->folder()](const Store &store, const Settings &settings) {
        (void)store.ledger().priceUnpriced(settings);
        return store.ledger().totals(id).map([&](const Totals &totals) -> Show {
            QStringList lines{figuresText(totals)};
            if (const std::optional<double> cap = settings.forFolder(folder).sessionCap)
                lines += tr("Cap for this session: %1").arg(Money::fromDollars(*cap).toString());
            return [this, totals, lines] {
                m_hitRate = totals.requests > 0 ? percentText(totals.hitRate()) : QString();
                m_cost = totals.requests > 0 ? totals.costText() : QString();
                m_detail = lines.join(u'\n');
            };
        });
    };
}

} // namespace coppice
