#include "costs/break_wording.h"

#include "costs/totals.h"

namespace coppice {

QString labelOf(CacheBreak::Cause cause) {
    static const std::array labels{u"System prompt changed"_s, u"Tools changed"_s,    u"History changed"_s,
                                   u"Model changed"_s,         u"Settings changed"_s, u"Cache expired"_s,
                                   u"Server dropped it"_s,     u"Unknown"_s};
    return labels.at(static_cast<size_t>(cause));
}

QString headlineOf(const CacheBreak &cacheBreak) {
    using enum CacheBreak::Cause;
    const QString &where = cacheBreak.where;
    if (where.isEmpty())
        return cacheBreak.cause == Unknown ? u"cause unknown"_s : labelOf(cacheBreak.cause).toLower();
    switch (cacheBreak.cause) {
    case System:
        return u"the system prompt changed in \"%1\""_s.arg(where);
    case Tools:
        return u"tool \"%1\" changed"_s.arg(where);
    case History:
        return where == byCompaction || where == byPruning ? where : u"%1 changed"_s.arg(where);
    case Model:
        return u"the model changed to %1"_s.arg(where);
    case Settings:
        return u"the setting \"%1\" changed"_s.arg(where);
    case Expired:
        return u"the cache expired after %1 idle"_s.arg(where);
    case Server:
    case Unknown:
        break;
    }
    return where;
}

QString placeSentence(const CacheBreak &cacheBreak, const std::optional<Difference> &difference) {
    using enum CacheBreak::Cause;
    const QString offset = QString::number(cacheBreak.offset);
    switch (cacheBreak.cause) {
    case System:
    case Tools:
    case History:
        if (!difference)
            return u"We changed the prompt."_s;
        if (cacheBreak.cause == System)
            return u"We changed it, at byte %1 of the system prompt."_s.arg(offset);
        return u"We changed it, at byte %1 of %2."_s.arg(offset, cacheBreak.cause == Tools
                                                                     ? u"the tool's description and schema"_s
                                                                     : u"entry %1"_s.arg(difference->entry));
    case Model:
    case Settings:
        return u"We changed it."_s;
    case Expired:
        return u"Nothing changed: the pause outlasted the cache."_s;
    case Server:
        return u"Nothing changed: the server no longer has it."_s;
    case Unknown:
        break;
    }
    return u"The request missed the cache."_s;
}

QString adviceFor(const CacheBreak &cacheBreak) {
    using enum CacheBreak::Cause;
    switch (cacheBreak.cause) {
    case System:
        return u"Send new instructions as a message, or let them wait for the next compaction."_s;
    case Tools:
        return u"Change tools at the start of a session, or let the change wait for the next compaction."_s;
    case History:
        if (cacheBreak.where == byCompaction)
            return u"A compaction that is prepared in the background is cached before it is needed."_s;
        if (cacheBreak.where == byPruning)
            return u"Pruning pays once to make every later request shorter. The setting context.prune turns it off."_s;
        return u"Changing an early message re-reads all that follows it. Adding a correction at the end does not."_s;
    case Model:
        return u"Each model has a cache of its own. Switch just after a compaction, when the prompt is shortest."_s;
    case Settings:
        return u"Choose this setting at the start of a session, or just after a compaction."_s;
    case Expired:
        return u"Go on sooner, turn on context.keepAlive, or use the long cache lifetime if the service has one."_s;
    case Server:
        return u"If this recurs, give the server more cache memory, or pin a router to one provider."_s;
    case Unknown:
        break;
    }
    return u"The log does not hold the requests, so it cannot show what changed."_s;
}

QString priceText(qint64 tokens, Money cost, qint64 milliseconds) {
    QString text = shortCount(tokens) + u" tokens"_s;
    if (cost > Money{})
        text += u" · "_s + cost.toString();
    if (milliseconds >= 100)
        text += u" · "_s + durationText(milliseconds);
    return text;
}

QString rereadSentence(const LedgerRow &request) {
    if (!request.cacheBreak)
        return {};
    return u"Sending re-reads %1: %2."_s.arg(
        priceText(request.cacheBreak->tokens, request.breakCost(), request.breakMs()), headlineOf(*request.cacheBreak));
}

} // namespace coppice
