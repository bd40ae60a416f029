#include "engine/prices_ahead.h"

#include "compaction/servers.h"
#include "costs/break_wording.h"

#include <QDateTime>

namespace coppice {

OutlookLookup outlooksFor(const SessionRecord &record, const Settings &settings) {
    return [&record, own = settings.forFolder(record.info().folder)](const Setup &setup) {
        const CacheTraits traits =
            storedProfileOf(record.store(), setup.model).correct(knownCacheTraits(setup), own.context);
        return CacheOutlook{traits.reusesPrefixes, traits.keepsTwoPrefixes, traits.lifetime,
                            own.pricesOf(setup.model.service, setup.model.id), QDateTime::currentMSecsSinceEpoch()};
    };
}

Result<Forecast> forecastFor(const SessionRecord &record, const Settings &settings, EntryId leaf,
                             const std::function<void(Setup &)> &change) {
    return record.contextAt(leaf).and_then([&](Context context) {
        if (change) {
            Setup setup = context.setup();
            change(setup);
            context.append({.id = record.info().lastEntry + 1, .parent = leaf, .body = setup});
        }
        return forecastOf(record, leaf, context, outlooksFor(record, settings)(context.setup()));
    });
}

Result<Forecast> forecastFor(const Store &store, const Settings &settings, SessionId session, EntryId leaf,
                             const std::function<void(Setup &)> &change) {
    return store.entries()
        .tree(session)
        .and_then([&](const Tree &tree) { return SessionRecord::readNear(store, session, tree, leaf); })
        .and_then([&](const SessionRecord &record) { return forecastFor(record, settings, leaf, change); });
}

Result<QString> toolChangeSentence(const Store &store, const Settings &settings, SessionId session, EntryId leaf,
                                   const Setup &waiting) {
    return forecastFor(store, settings, session, leaf, [&](Setup &setup) { setup = waiting; })
        .map([](const Forecast &forecast) {
            const LedgerRow &request = forecast.request;
            const QString wait = u"The tools have changed, and wait for the next compaction."_s;
            return request.cacheBreak
                       ? u"%1 Using them now re-reads %2."_s.arg(
                             wait, priceText(request.cacheBreak->tokens, request.breakCost(), request.breakMs()))
                       : wait;
        });
}

} // namespace coppice
