#include "ui/costs/next_price.h"

#include "base/futures.h"
#include "costs/break_wording.h"
#include "engine/cap_keeper.h"
#include "engine/engine_thread.h"
#include "engine/prices_ahead.h"

#include <QDateTime>

namespace coppice {

NextPrice::NextPrice(QObject *parent) : SessionReading(parent) {
    connect(this, &SessionReading::requestEnded, this, &StoreReading::reload);
    connect(this, &SessionReading::pathChanged, this, &StoreReading::reload);
    connect(this, &StoreReading::activeChanged, this, [this] {
        m_warning.clear();
        m_expiry.clear();
        m_toolChange.clear();
        emit changed();
        reload(); // settings may have changed meanwhile
    });
}

void NextPrice::allowUnpriced() {
    whenReady(engine()->call([id = session()->id(), model = m_model](Engine &running) {
        return giveLeaveToSpend(running.store(), id, model);
    }),
              this, [this](const Result<void> &) { reload(); });
}

void NextPrice::takeUpTools() {
    session()->perform(command::RefreshSetup{});
}

StoreReading::Job NextPrice::job() {
    const SessionId id = session()->id();
    const QFuture<std::optional<Setup>> waiting = engine()->call([id, atLeaf = session()->isAtLeaf()](Engine &running) {
        return atLeaf ? running.waitingSetup(id) : std::nullopt;
    });
    return [this, id, waiting, tree = session()->tree(), leaf = session()->viewed()](const Store &store,
                                                                                     const Settings &settings) {
        const auto priced = [&](const SessionRecord &record) { return forecastFor(record, settings, leaf); };
        return SessionRecord::readNear(store, id, tree, leaf)
            .and_then(priced)
            .map([&](const Forecast &forecast) -> Show {
                const bool needsLeave = needsLeaveToSpend(store, settings, id, forecast.model);
                const std::optional<Setup> fresh = waiting.result();
                const QString toolChange =
                    fresh ? toolChangeSentence(store, settings, id, leaf, *fresh).value_or(QString()) : QString();
                return [this, forecast, needsLeave, toolChange] {
                    if (!isActive())
                        return;
                    m_toolChange = toolChange;
                    const bool hasModel = !forecast.model.baseUrl.isEmpty(); // an imported session has none yet
                    m_warning = hasModel ? rereadSentence(forecast.request) : QString();
                    m_needsLeave = hasModel && needsLeave;
                    m_model = forecast.model;
                    watchExpiry(forecast.expiresAt);
                };
            });
    };
}

void NextPrice::watchExpiry(qint64 expiresAt) {
    constexpr qint64 notice = 120'000;
    const bool isNear = expiresAt > 0 && expiresAt - QDateTime::currentMSecsSinceEpoch() <= notice;
    m_expiry =
        isNear ? tr("Cached until %1").arg(QDateTime::fromMSecsSinceEpoch(expiresAt).toString(u"HH:mm")) : QString();
    reloadAt(isNear || expiresAt == 0 ? expiresAt : expiresAt - notice);
}

} // namespace coppice
