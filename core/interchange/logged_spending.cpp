#include "interchange/logged_spending.h"

#include "costs/break_wording.h"
#include "costs/missed_tokens.h"
#include "costs/totals.h"
#include "store/project.h"

#include <chrono>

namespace coppice {
namespace {

using namespace std::chrono_literals;

// What is known of the cache at a point of a conversation.
struct CacheState {
    qsizetype lastRequest = -1;
    const Rewrite *rewrite = nullptr; // since that request
    std::chrono::milliseconds lifetime = 5min;
};

// A log does not hold the requests, so a cause is named only where something in it would explain the miss.
CacheBreak explain(const logs::LoggedRequest &earlier, const logs::LoggedRequest &later, const CacheState &state) {
    using enum CacheBreak::Cause;
    const qint64 idle = later.time - earlier.time;
    if (earlier.model != later.model)
        return {Model, later.model};
    if (state.rewrite)
        return {History, state.rewrite->compaction ? byCompaction.toString() : u"an earlier message"_s};
    if (idle > state.lifetime.count())
        return {Expired, durationText(idle)};
    if (earlier.thinking != later.thinking)
        return {Settings, u"thinking"_s};
    return {Unknown};
}

// Compares each request with the one before it on its own path.
void findBreaks(const logs::Conversation &conversation, QList<Claims::Claim> &claims) {
    const QList<logs::LoggedRequest> &requests = conversation.requests;
    QList<qsizetype> order;
    for (qsizetype index = 0; index < requests.size(); ++index)
        if (requests.at(index).sharesContext && requests.at(index).step != logs::noStep)
            order += index;
    std::ranges::stable_sort(order, {}, [&](qsizetype index) { return requests.at(index).step; });

    QList<CacheState> states(conversation.steps.size());
    auto next = order.cbegin();
    for (logs::StepIndex at = 0; at < states.size(); ++at) {
        const logs::Step &step = conversation.steps.at(at);
        CacheState state = step.parent == logs::noStep ? CacheState() : states.at(step.parent);
        if (const auto *rewrite = std::get_if<Rewrite>(&step.body))
            state.rewrite = rewrite;
        for (; next != order.cend() && requests.at(*next).step == at; ++next) {
            LedgerRow &row = claims[*next].row;
            if (state.lastRequest >= 0) {
                const LedgerRow &earlier = claims.at(state.lastRequest).row;
                if (const qint64 missed = missedTokens(earlier, row); missed > 0) {
                    row.cacheBreak = explain(requests.at(state.lastRequest), requests.at(*next), state);
                    row.cacheBreak->tokens = missed;
                    row.cacheBreak->earlierLeaf = earlier.leaf;
                }
            }
            state = {*next, nullptr,
                     row.usage.cacheWriteLong > 0 ? 1h
                     : row.usage.cacheWrite > 0   ? 5min
                                                  : state.lifetime};
        }
        states[at] = state;
    }
}

// Some services never say what they cached, and a log writes that as zero.
QSet<QString> servicesThatReportCaching(const QList<logs::LoggedRequest> &requests) {
    QSet<QString> services{u"anthropic"_s, u"openai"_s};
    for (const logs::LoggedRequest &request : requests)
        if (request.usage.prompt() > request.usage.uncachedInput)
            services += request.service;
    return services;
}

class Settlement {
public:
    Settlement(const EarlierImports &earlier, qsizetype claims) : m_earlier(earlier) { m_holders.reserve(claims); }

    void add(Claims &claims) {
        const bool knowsParent = completeAncestors(claims);
        m_restated[claims.conversation] += claims.restated();
        for (Claims::Claim &claim : claims.claims) {
            if (claim.originIsLocal && isRestatedByAncestor(claims, claim.row.origin))
                continue;
            if (claim.originIsLocal)
                claim.row.origin = originAmongForks(claims, claim.row.origin, knowsParent);
            // A fork that was imported before this log turned up has booked it in its place.
            if (claim.restatedAs != 0 && m_earlier.hasRequest(originIn(claims.conversation, claim.restatedAs)))
                claim.row.origin = originIn(claims.conversation, claim.restatedAs);
            Claims::Claim *&holder = m_holders[claim.row.origin];
            holder = holder ? &settle(*holder, claim) : &claim;
        }
        m_ancestors.insert(claims.conversation, claims.forkedFrom);
    }

    bool holds(const Claims::Claim &claim) const { return m_holders.value(claim.row.origin) == &claim; }

private:
    bool completeAncestors(Claims &claims) const {
        if (claims.forkedFrom.isEmpty())
            return true;
        const QString parent = claims.forkedFrom.first();
        const std::optional<QStringList> above =
            m_ancestors.contains(parent) ? m_ancestors.value(parent) : m_earlier.ancestorsOf(parent);
        claims.forkedFrom += above.value_or(QStringList());
        claims.forkedFrom.removeDuplicates();
        return above.has_value();
    }

    static quint64 originIn(const QString &conversation, quint64 counts) {
        return logs::hashOf(conversation.toUtf8(), counts).low;
    }

    bool isRestatedByAncestor(const Claims &claims, quint64 counts) {
        return std::ranges::any_of(claims.forkedFrom, [&](const QString &ancestor) {
            if (!m_restated.contains(ancestor))
                m_restated.insert(ancestor, m_earlier.restatedBy(ancestor));
            return m_restated.value(ancestor).contains(counts);
        });
    }

    // A fork replays its ancestors' counters, so a request is theirs if one of them had the same counts. With the
    // parent missing there is no telling, and all is booked under the eldest, where siblings meet.
    quint64 originAmongForks(const Claims &claims, quint64 counts, bool knowsParent) const {
        for (const QString &ancestor : claims.forkedFrom)
            if (const quint64 origin = originIn(ancestor, counts);
                m_holders.contains(origin) || m_earlier.hasRequest(origin))
                return origin;
        return originIn(knowsParent ? claims.conversation : claims.forkedFrom.last(), counts);
    }

    static Claims::Claim &settle(Claims::Claim &first, Claims::Claim &second) {
        const auto tokens = [](const LedgerRow &row) { return row.usage.prompt() + row.usage.output; };
        const LedgerRow &fuller = tokens(second.row) > tokens(first.row) ? second.row : first.row;
        Claims::Claim &maker =
            std::pair(second.isCopy, second.row.time) < std::pair(first.isCopy, first.row.time) ? second : first;
        maker.row.usage = fuller.usage;
        maker.row.account.model = fuller.account.model;
        maker.row.rates = fuller.rates;
        return maker;
    }

    const EarlierImports &m_earlier;
    QHash<quint64, Claims::Claim *> m_holders;
    QHash<QString, QStringList> m_ancestors;
    QHash<QString, QSet<quint64>> m_restated;
};

} // namespace

QSet<quint64> Claims::restated() const {
    QSet<quint64> keys;
    for (const Claim &claim : claims)
        if (claim.restatedAs != 0)
            keys += claim.restatedAs;
    return keys;
}

std::optional<Prices> Tariffs::pricesOf(const QString &service, const QString &model) {
    const QMutexLocker lock(&m_mutex);
    auto known = m_prices.find({service, model});
    return *(known != m_prices.end() ? known : m_prices.insert({service, model}, m_lookup(service, model)));
}

QString Tariffs::projectAt(const QString &folder) {
    const QMutexLocker lock(&m_mutex);
    auto known = m_projects.find(folder);
    return *(known != m_projects.end() ? known : m_projects.insert(folder, projectOf(folder)));
}

Claims claimsOf(const logs::Conversation &conversation, SessionId session, const QList<EntryId> &entries,
                Tariffs &tariffs) {
    Claims claimed{conversation.key, conversation.forkedFrom, conversation.startedAt, conversation.steps.last().time};
    claimed.claims.reserve(conversation.requests.size());
    const QSet<QString> reporting = servicesThatReportCaching(conversation.requests);
    // No log says whether a key or a subscription paid.
    Account account{.project = tariffs.projectAt(conversation.folder), .subscription = true};
    std::optional<Prices> prices;
    for (const logs::LoggedRequest &request : conversation.requests) {
        if (request.model != account.model || request.service != account.service) {
            account.model = request.model;
            account.service = request.service;
            prices = tariffs.pricesOf(account.service, account.model);
        }
        account.purpose = request.purpose;
        LedgerRow row{.session = session,
                      .time = request.time,
                      .account = account,
                      .outcome = request.outcome,
                      .usage = request.usage,
                      .origin = request.key.low};
        row.usage.cacheReported = reporting.contains(request.service);
        if (request.step != logs::noStep) {
            row.leaf = entries.at(request.producedStep ? conversation.steps.at(request.step).parent : request.step);
            row.produced = request.producedStep ? entries.at(request.step) : noEntry;
        }
        if (prices)
            row.price(*prices);
        claimed.claims += {std::move(row), request.keyIsLocal, request.isCopy, request.restatedAs.low};
    }
    findBreaks(conversation, claimed.claims);
    return claimed;
}

QList<const LedgerRow *> settleClaims(QList<Claims> &all, const EarlierImports &earlier) {
    std::ranges::sort(all, {},
                      [](const Claims &each) { return std::tie(each.startedAt, each.endedAt, each.conversation); });
    QHash<QString, qsizetype> places;
    qsizetype claimCount = 0;
    for (qsizetype place = all.size() - 1; place >= 0; --place) {
        places.insert(all.at(place).conversation, place);
        claimCount += all.at(place).claims.size();
    }

    // Ancestors go first, whatever the clocks said.
    Settlement settlement(earlier, claimCount);
    QList<bool> taken(all.size());
    for (qsizetype first = 0; first < all.size(); ++first) {
        QList<qsizetype> line;
        for (qsizetype at = first; at >= 0 && !std::exchange(taken[at], true);
             at = places.value(all.at(at).forkedFrom.value(0), -1))
            line.prepend(at);
        for (const qsizetype place : std::as_const(line))
            settlement.add(all[place]);
    }

    QList<const LedgerRow *> rows;
    for (const Claims &claims : std::as_const(all))
        for (const Claims::Claim &claim : claims.claims)
            if (settlement.holds(claim))
                rows += &claim.row;
    return rows;
}

} // namespace coppice
