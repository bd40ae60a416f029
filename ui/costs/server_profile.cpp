#include "ui/costs/server_profile.h"

#include "compaction/servers.h"
#include "engine/engine_thread.h"

namespace coppice {
namespace {

QList<ProfileRow> profileRowsOf(const CacheProfile &profile, const Setup &setup, const ContextSettings &settings) {
    using Trait = CacheProfile::Trait;
    const CacheTraits traits = profile.correct(knownCacheTraits(setup), settings);
    QList<ProfileRow> rows;
    const auto add = [&](Trait trait, bool holds, std::optional<bool> chosen) {
        QString label = nameOf(trait);
        label[0] = label[0].toUpper();
        const QString observed = profile.findings()
                                     .value(trait, {.evidence = ServerProfile::tr("Assumed for this kind of server.")})
                                     .evidence;
        rows += {label, holds ? ServerProfile::tr("Yes") : ServerProfile::tr("No"),
                 chosen ? ServerProfile::tr("Your setting.") : observed};
    };
    add(Trait::Reuse, traits.reusesPrefixes, settings.reusesPrefixes);
    add(Trait::Overlap, traits.overlapsRequests, settings.overlapsRequests);
    add(Trait::TwoPrefixes, traits.keepsTwoPrefixes, settings.keepsTwoPrefixes);
    add(Trait::Resuming, traits.resumesReplies, {});

    const qint64 lifetime = std::chrono::milliseconds(traits.lifetime).count();
    rows += {ServerProfile::tr("Keeps an unused prompt"),
             lifetime > 0 ? durationText(lifetime) : ServerProfile::tr("Until it needs the room")};
    const auto speedText = [](double speed) {
        return speed > 0 ? ServerProfile::tr("%1 tokens/s").arg(shortCount(qRound64(speed)))
                         : ServerProfile::tr("Not yet measured");
    };
    rows += {ServerProfile::tr("Reads"), speedText(profile.speeds().prefill)};
    rows += {ServerProfile::tr("Writes"), speedText(profile.speeds().decode)};
    return rows;
}

} // namespace

StoreReading::Job ServerProfile::job() {
    return [this, setup = session()->setup(), folder = session()->folder()](const Store &store,
                                                                            const Settings &settings) -> Show {
        return [this, model = setup.model,
                rows = profileRowsOf(storedProfileOf(store, setup.model), setup, settings.forFolder(folder).context)] {
            m_server = tr("%1 at %2").arg(model.id, model.baseUrl);
            m_traits.fill(rows);
        };
    };
}

void ServerProfile::forget() {
    engine()->call([model = session()->setup().model](Engine &running) { running.servers().setProfile(model, {}); });
    reload();
}

} // namespace coppice
