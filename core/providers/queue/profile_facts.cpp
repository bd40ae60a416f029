#include "providers/queue/profile_facts.h"

#include "costs/totals.h"
#include "providers/services.h"

namespace coppice {

QList<ProfileFact> factsOf(const CacheProfile &profile, const Setup &setup, const ContextSettings &settings) {
    using Trait = CacheProfile::Trait;
    const CacheTraits traits = profile.correct(knownCacheTraits(setup), settings);
    const auto traitFact = [&](Trait trait, bool holds, std::optional<bool> chosen) {
        QString label = nameOf(trait);
        label[0] = label[0].toUpper();
        const QString observed =
            profile.findings().value(trait, {holds, u"Assumed for this kind of server."_s}).evidence;
        return ProfileFact{label, holds ? u"Yes"_s : u"No"_s, chosen ? u"Your setting."_s : observed};
    };
    const auto speedText = [](double speed) {
        return speed > 0 ? u"%1 tokens/s"_s.arg(shortCount(qRound64(speed))) : u"Not yet measured"_s;
    };
    const qint64 lifetime = std::chrono::milliseconds(traits.lifetime).count();
    return {traitFact(Trait::Reuse, traits.reusesPrefixes, settings.reusesPrefixes),
            traitFact(Trait::Overlap, traits.overlapsRequests, settings.overlapsRequests),
            traitFact(Trait::TwoPrefixes, traits.keepsTwoPrefixes, settings.keepsTwoPrefixes),
            traitFact(Trait::Resuming, traits.resumesReplies, {}),
            {u"Keeps an unused prompt"_s, lifetime > 0 ? durationText(lifetime) : u"Until it needs the room"_s},
            {u"Reads"_s, speedText(profile.speeds().prefill)},
            {u"Writes"_s, speedText(profile.speeds().decode)}};
}

} // namespace coppice
