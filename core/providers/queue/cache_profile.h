#pragma once

#include "providers/request.h"
#include "settings/cache_traits.h"
#include "settings/context_settings.h"

#include <QMap>

namespace coppice {

// Tokens a second; zero until measured.
struct Speeds {
    double prefill = 0;
    double decode = 0;

    bool known() const { return prefill > 0 && decode > 0; }
};

// What replies have shown of one model on one server.
class CacheProfile {
public:
    enum class Trait : quint8 { Reuse, Overlap, TwoPrefixes, Resuming };

    struct Finding {
        bool holds = false;
        QString evidence;

        bool operator==(const Finding &) const = default;
    };

    static CacheProfile fromJson(const QByteArray &json);
    QByteArray toJson() const;

    // `known` as corrected by the findings, and then by the user.
    CacheTraits correct(CacheTraits known, const ContextSettings &settings) const;
    const QMap<Trait, Finding> &findings() const { return m_findings; }
    Speeds speeds() const;

    void find(Trait trait, bool holds, const QString &evidence);
    // `repeated` tokens of the prompt had been sent a moment before.
    void observeSpeeds(const Reply &reply, qint64 repeated);
    void observeReuse(const Reply &reply, qint64 repeated, bool afterWarmUp);

private:
    // Recent work counts most, and a large request more than a small one, whose time is mostly latency.
    struct Rate {
        double tokens = 0;
        double seconds = 0;

        void add(qint64 count, std::chrono::milliseconds time);
        double value() const { return seconds > 0 ? tokens / seconds : 0; }
    };

    QMap<Trait, Finding> m_findings;
    QByteArray m_recentReuse; // 'h' for a hit and 'm' for a miss, oldest first
    Rate m_prefill;
    Rate m_decode;
};

// The trait in plain words, such as "reuses prefixes".
QString nameOf(CacheProfile::Trait trait);

} // namespace coppice
