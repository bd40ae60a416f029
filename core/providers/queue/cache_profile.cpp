#include "providers/queue/cache_profile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <array>

namespace coppice {
namespace {

using Trait = CacheProfile::Trait;

constexpr std::array allTraits{Trait::Reuse, Trait::Overlap, Trait::TwoPrefixes, Trait::Resuming};
constexpr qsizetype remembered = 8;
constexpr qsizetype missesToDemote = 3;
// Below this, block rounding and minimum sizes hide whether anything was reused.
constexpr qint64 leastTellingTokens = 2048;

double secondsOf(std::chrono::milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

} // namespace

QString nameOf(Trait trait) {
    static const std::array names{u"reuses prefixes"_s, u"overlaps requests"_s, u"keeps two prefixes"_s,
                                  u"resumes replies"_s};
    return names.at(static_cast<size_t>(trait));
}

CacheProfile CacheProfile::fromJson(const QByteArray &json) {
    const QJsonObject stored = QJsonDocument::fromJson(json).object();
    CacheProfile profile;
    for (const Trait trait : allTraits)
        if (const QJsonValue finding = stored[nameOf(trait)]; finding.isArray())
            profile.m_findings[trait] = {finding[0].toBool(), finding[1].toString()};
    profile.m_recentReuse = stored[u"recentReuse"].toString().toLatin1();
    profile.m_prefill = {stored[u"prefill"][0].toDouble(), stored[u"prefill"][1].toDouble()};
    profile.m_decode = {stored[u"decode"][0].toDouble(), stored[u"decode"][1].toDouble()};
    return profile;
}

QByteArray CacheProfile::toJson() const {
    QJsonObject stored{{u"recentReuse"_s, QString::fromLatin1(m_recentReuse)},
                       {u"prefill"_s, QJsonArray{m_prefill.tokens, m_prefill.seconds}},
                       {u"decode"_s, QJsonArray{m_decode.tokens, m_decode.seconds}}};
    for (const auto &[trait, finding] : m_findings.asKeyValueRange())
        stored[nameOf(trait)] = QJsonArray{finding.holds, finding.evidence};
    return QJsonDocument(stored).toJson(QJsonDocument::Compact);
}

CacheTraits CacheProfile::correct(CacheTraits known, const ContextSettings &settings) const {
    const auto settle = [&](bool &holds, Trait trait, std::optional<bool> wanted) {
        holds = wanted.value_or(m_findings.value(trait, {holds}).holds);
    };
    settle(known.reusesPrefixes, Trait::Reuse, settings.reusesPrefixes);
    settle(known.overlapsRequests, Trait::Overlap, settings.overlapsRequests);
    settle(known.keepsTwoPrefixes, Trait::TwoPrefixes, settings.keepsTwoPrefixes);
    settle(known.resumesReplies, Trait::Resuming, {});
    known.sharesCompute = settings.sharesCompute.value_or(known.sharesCompute);
    return known;
}

Speeds CacheProfile::speeds() const {
    return {m_prefill.value(), m_decode.value()};
}

void CacheProfile::find(Trait trait, bool holds, const QString &evidence) {
    m_findings[trait] = {holds, evidence};
}

void CacheProfile::observeSpeeds(const Reply &reply, qint64 repeated) {
    if (!reply.usage || !reply.timings.firstToken)
        return;
    const qint64 cached = reply.usage->cacheReported ? reply.usage->cacheRead : repeated;
    m_prefill.add(reply.usage->prompt() - cached, *reply.timings.firstToken);
    // A reply that arrives all at once, as through a buffering proxy, does not show how fast it was written.
    if (const auto writing = reply.timings.total - *reply.timings.firstToken; writing >= std::chrono::milliseconds(50))
        m_decode.add(reply.usage->output, writing);
}

void CacheProfile::observeReuse(const Reply &reply, qint64 repeated, bool afterWarmUp) {
    if (!reply.usage || repeated < leastTellingTokens)
        return;
    const Usage &usage = *reply.usage;
    if (!usage.cacheReported) {
        // Only the wait tells, and only against the waits of turns that no warm-up came before.
        const double read =
            secondsOf(reply.timings.firstToken.value_or(std::chrono::milliseconds{})) * speeds().prefill;
        const qint64 fresh = usage.prompt() - repeated;
        if (afterWarmUp && read > static_cast<double>(2 * fresh) + 0.5 * static_cast<double>(repeated))
            find(Trait::TwoPrefixes, false, u"A turn after a warm-up took as long as a cold read."_s);
        return;
    }

    const bool missed = usage.cacheRead < repeated * 4 / 5 - leastTellingTokens / 2;
    if (missed && afterWarmUp && !m_recentReuse.endsWith('m')) {
        find(Trait::TwoPrefixes, false,
             u"After a warm-up, a turn found %1 of %2 tokens cached."_s.arg(shortCount(usage.cacheRead),
                                                                            shortCount(repeated)));
        return;
    }
    m_recentReuse = (m_recentReuse + (missed ? 'm' : 'h')).right(remembered);
    const qsizetype misses = m_recentReuse.count('m');
    const QString evidence =
        u"%1 of the last %2 requests that only grew were read again."_s.arg(misses).arg(m_recentReuse.size());
    if (misses >= missesToDemote && misses * 2 >= m_recentReuse.size())
        find(Trait::Reuse, false, evidence);
    else if (misses <= 1 && m_recentReuse.size() >= missesToDemote)
        find(Trait::Reuse, true, evidence);
}

void CacheProfile::Rate::add(qint64 count, std::chrono::milliseconds time) {
    constexpr double memory = 0.95;
    if (count <= 0)
        return;
    tokens = tokens * memory + static_cast<double>(count);
    seconds = seconds * memory + secondsOf(time);
}

} // namespace coppice
