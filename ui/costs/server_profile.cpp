#include "ui/costs/server_profile.h"

#include "compaction/servers.h"
#include "engine/engine_thread.h"
#include "providers/queue/profile_facts.h"

namespace coppice {
namespace {

QList<ProfileRow> profileRowsOf(const CacheProfile &profile, const Setup &setup, const ContextSettings &settings) {
    QList<ProfileRow> rows;
    for (const ProfileFact &fact : factsOf(profile, setup, settings))
        rows += {fact.label, fact.value, fact.evidence};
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
