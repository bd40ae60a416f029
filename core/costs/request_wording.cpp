#include "costs/request_wording.h"

#include "costs/totals.h"

#include <QDateTime>

namespace coppice {

QString headlineOf(const LedgerRow &request) {
    static const std::array purposes{u"Turn"_s, u"Summary"_s, u"Warm-up"_s, u"Keep-alive"_s, u"Probe"_s};
    static const std::array outcomes{QString(), u", stopped"_s, u", failed"_s};
    return u"%1 at %2%3"_s.arg(purposes.at(static_cast<size_t>(request.account.purpose)),
                               QDateTime::fromMSecsSinceEpoch(request.time).toString(u"d MMM HH:mm"),
                               outcomes.at(static_cast<size_t>(request.outcome)));
}

QString usageSentence(const LedgerRow &request) {
    if (request.tokens() == 0 && !request.usage.reportedDollars)
        return u"Not billed"_s;
    const Totals totals = Totals::of(request);
    QStringList parts{shortCount(totals.prompt()) + u" tokens"_s};
    if (totals.hitRate())
        parts += percentText(totals.hitRate()) + u" cached"_s;
    if (totals.output > 0)
        parts += shortCount(totals.output) + u" written"_s;
    if (totals.freeRequests == 0 || totals.milliseconds > 0)
        parts += totals.costText();
    return parts.join(u" · ");
}

} // namespace coppice
