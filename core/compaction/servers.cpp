#include "compaction/servers.h"

namespace coppice {
namespace {

QString profileKey(const Model &model) {
    return u"cache profile %1 %2"_s.arg(model.baseUrl, model.id);
}

} // namespace

CacheProfile storedProfileOf(const Store &store, const Model &model) {
    return CacheProfile::fromJson(store.facts().get(profileKey(model)).value_or(QByteArray()));
}

const CacheProfile &Servers::profileOf(const Model &model) {
    const auto [place, isNew] = m_profiles.try_emplace(profileKey(model));
    if (isNew)
        place->second = storedProfileOf(m_store, model);
    return place->second;
}

void Servers::setProfile(const Model &model, const CacheProfile &profile) {
    m_profiles[profileKey(model)] = profile;
    (void)m_store.facts().put(profileKey(model), profile.toJson()); // what is not kept is learnt again
}

CacheTraits Servers::traitsOf(const Setup &setup, const Settings &settings) {
    CacheTraits known = knownCacheTraits(setup);
    // A server that charges by the token has more than one GPU.
    known.sharesCompute = known.sharesCompute && !chargesOf(setup.model, settings);
    return profileOf(setup.model).correct(known, settings.context);
}

std::optional<Prices> chargesOf(const Model &model, const Settings &settings) {
    const auto prices = settings.pricesOf(model.service, model.id);
    return prices && prices->rates.input > 0 ? prices : std::nullopt;
}

} // namespace coppice
