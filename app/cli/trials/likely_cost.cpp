#include "likely_cost.h"

#include "../console.h"
#include "costs/pricing.h"
#include "providers/services.h"

namespace coppice::cli {

void addYesOption(QCommandLineParser &parser) {
    parser.addOption({u"yes"_s, u"On a paid server, go on without asking."_s});
}

Result<void> agreeToCost(const QCommandLineParser &parser, Engine &engine, const Model &model, const Usage &usage) {
    const std::optional<Prices> prices = engine.settings().pricesOf(model.service, model.id);
    if (prices ? prices->rates == Rates{} : runsLocally(model))
        return {};
    say(u"This sends about %1 tokens to %2. %3"_s.arg(
        shortCount(usage.prompt()), model.id,
        prices ? u"That costs about %1 if none is cached."_s.arg(priceOf(usage, prices->rates).toString())
               : u"Its price is not known."_s));
    if (parser.isSet(u"yes"_s) || userAgrees(u"Go on?"_s))
        return {};
    return failure(ErrorCode::Cancelled, u"Nothing was sent. --yes goes on without asking."_s);
}

} // namespace coppice::cli
