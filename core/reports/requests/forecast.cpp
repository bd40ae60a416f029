#include "reports/requests/forecast.h"

#include "context/tokens.h"
#include "costs/fingerprint.h"
#include "costs/missed_tokens.h"
#include "reports/requests/break_finder.h"

#include <cmath>
#include <map>
#include <ranges>

namespace coppice {
namespace {

class Forecaster {
public:
    Forecaster(const SessionRecord &record, EntryId leaf, const Context &context, const CacheOutlook &outlook)
        : m_record(record),
          m_leaf(leaf),
          m_context(context),
          m_outlook(outlook),
          m_prompt(context.prompt()),
          m_prefixes(m_prompt) {
        for (const LedgerRow &row : record.requests()) {
            const bool promptWasCounted = !row.estimated || row.usage.cacheReported;
            if (promptWasCounted && row.usage.prompt() > 0 && m_prefixes.contain(row.fingerprint))
                m_sent[row.fingerprint.messages] = &row;
        }
    }

    Result<Forecast> run(const std::optional<LedgerRow> &earlier) {
        Forecast forecast{.model = m_prompt.setup.model};
        LedgerRow &request = forecast.request;
        request = {.session = m_record.info().id,
                   .leaf = m_leaf,
                   .time = m_outlook.now,
                   .account = {.model = m_prompt.setup.model.id}};
        qint64 cached = 0;
        if (earlier && m_outlook.reusesPrefixes) {
            const Result<qint64> found = cachedTokens(*earlier, forecast.expiresAt);
            if (!found)
                return failure(found.error());
            cached = std::min(*found, m_context.tokens());
        }
        const qint64 unread = m_context.tokens() - cached;
        request.usage = {.cacheRead = cached, .cacheReported = m_outlook.reusesPrefixes};
        if (m_outlook.prices)
            request.rates = ratesAt(*m_outlook.prices, m_context.tokens(), m_outlook.now);
        const bool writes = request.rates && request.rates->cacheWrite > request.rates->input;
        (!writes                               ? request.usage.uncachedInput
         : m_prompt.setup.generation.longCache ? request.usage.cacheWriteLong
                                               : request.usage.cacheWrite) = unread;
        request.firstTokenMs = std::llround(static_cast<double>(unread) * millisecondsPerToken());

        request.estimated = true;

        if (earlier) {
            const double share = m_prefixes.contain(earlier->fingerprint) ? 1 : shareThrough(m_prompt, earlier->leaf);
            m_reason.tokens =
                missedTokens(*earlier, request, std::llround(static_cast<double>(m_context.tokens()) * share));
            m_reason.earlierLeaf = earlier->leaf;
            if (m_reason.tokens > 0)
                request.cacheBreak = m_reason;
        }
        return forecast;
    }

private:
    Result<qint64> cachedTokens(const LedgerRow &earlier, qint64 &expiresAt) {
        auto withEarlier = sharedWith(earlier);
        if (!withEarlier)
            return withEarlier;
        if (!m_outlook.keepsTwoPrefixes) {
            const LedgerRow &latest = latestTurn(earlier);
            if (latest.leaf != earlier.leaf) {
                const CacheBreak reason = m_reason;
                const auto withLatest = sharedWith(latest);
                m_reason = reason.where.isEmpty()
                               ? CacheBreak{CacheBreak::Cause::Server, u"the server now holds another branch"_s}
                               : reason;
                return withLatest.map([&](qint64 tokens) { return ifAlive(latest, tokens, expiresAt); });
            }
        }

        qint64 best = ifAlive(earlier, *withEarlier, expiresAt);
        if (m_outlook.keepsTwoPrefixes && !m_sent.empty()) {
            const LedgerRow &longest = *m_sent.rbegin()->second;
            if (longest.usage.prompt() > best)
                best = std::max(best, ifAlive(longest, longest.usage.prompt(), expiresAt));
        }
        return best;
    }

    LedgerRow latestTurn(const LedgerRow &fallback) const {
        for (const LedgerRow &row : m_record.requests() | std::views::reverse)
            if (row.isCountedTurn() && row.account.model == m_prompt.setup.model.id && m_record.tree().find(row.leaf))
                return row;
        return fallback;
    }

    // The tokens that the prompt has in common with that of `request`.
    Result<qint64> sharedWith(const LedgerRow &request) {
        if (m_prefixes.contain(request.fingerprint))
            return request.usage.prompt();
        return differenceFrom(m_record, request.leaf, m_leaf, m_prompt)
            .map([&](const std::optional<Difference> &difference) {
                if (!difference)
                    return std::min(request.usage.prompt(), m_context.tokens());
                m_reason = {difference->cause, difference->where, difference->offset};
                return tokensIn(difference->sharedWeight);
            });
    }

    qint64 ifAlive(const LedgerRow &request, qint64 tokens, qint64 &expiresAt) {
        const qint64 lifetime = std::chrono::milliseconds(m_outlook.lifetime).count();
        if (lifetime == 0 || tokens == 0)
            return tokens;
        const qint64 lastUse = m_record.lastUseOf(request, m_outlook.now);
        if (lastUse + lifetime > m_outlook.now) {
            expiresAt = lastUse + lifetime;
            return tokens;
        }
        if (m_reason.where.isEmpty())
            m_reason = {CacheBreak::Cause::Expired, durationText(m_outlook.now - lastUse)};
        return 0;
    }

    // Corrects the estimate of a start of the prompt by the longest one within it that the server has counted.
    qint64 tokensIn(qint64 weight) const {
        qint64 counted = 0;
        qint64 rest = weight;
        qint64 reached = estimateTokens(Prompt{m_prompt.setup});
        for (qsizetype at = 0;
             at < m_prompt.messages.size() && (reached += estimateTokens(m_prompt.messages[at])) <= weight; ++at) {
            if (const auto sent = m_sent.find(at + 1); sent != m_sent.end()) {
                counted = sent->second->usage.prompt();
                rest = weight - reached;
            }
        }
        return counted + m_context.toTokens(rest);
    }

    // From the model's requests that had enough to read for the round trip not to matter.
    double millisecondsPerToken() const {
        constexpr qint64 enoughToTime = 500;
        double milliseconds = 0;
        double tokens = 0;
        for (const LedgerRow &row : m_record.requests()) {
            const qint64 unread = row.usage.prompt() - row.usage.cacheRead;
            if (row.account.model == m_prompt.setup.model.id && row.usage.cacheReported && row.firstTokenMs > 0 &&
                unread >= std::max(enoughToTime, row.usage.prompt() / 4)) {
                milliseconds += static_cast<double>(row.firstTokenMs);
                tokens += static_cast<double>(unread);
            }
        }
        return tokens > 0 ? milliseconds / tokens : 0;
    }

    const SessionRecord &m_record;
    EntryId m_leaf;
    const Context &m_context;
    const CacheOutlook &m_outlook;
    Prompt m_prompt;
    Prefixes m_prefixes;
    std::map<qint64, const LedgerRow *> m_sent; // the newest request for each start of the prompt, by its messages
    CacheBreak m_reason{CacheBreak::Cause::Server};
};

} // namespace

Result<Forecast> forecastOf(const SessionRecord &record, EntryId leaf, const Context &context,
                            const CacheOutlook &outlook) {
    return record.store()
        .ledger()
        .lastTurnOnPath(record.info().id, leaf)
        .and_then([&](const std::optional<LedgerRow> &earlier) {
            return Forecaster(record, leaf, context, outlook).run(earlier);
        });
}

} // namespace coppice
