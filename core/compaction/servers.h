#pragma once

#include "providers/model_client.h"
#include "providers/queue/cache_profile.h"
#include "providers/queue/server_queue.h"
#include "store/store.h"

#include <map>

namespace coppice {

// What all sessions share of each server: its queue, and what has been learnt of its cache.
class Servers {
public:
    // Both must outlive it.
    Servers(ModelClient &client, const Store &store) : m_client(client), m_store(store) {}

    ModelClient &client() const { return m_client; }
    ServerQueue &queueOf(const Model &model) { return m_queues[model.baseUrl]; }

    const CacheProfile &profileOf(const Model &model);
    void setProfile(const Model &model, const CacheProfile &profile);
    // From the table of services, the prices, the profile and the settings.
    CacheTraits traitsOf(const Setup &setup, const Settings &settings);

private:
    ModelClient &m_client;
    const Store &m_store;
    std::map<QString, ServerQueue> m_queues;
    std::map<QString, CacheProfile> m_profiles;
};

// Nothing for a model that is free or has no known price.
std::optional<Prices> chargesOf(const Model &model, const Settings &settings);

// For other threads than the engine's.
CacheProfile storedProfileOf(const Store &store, const Model &model);

} // namespace coppice
