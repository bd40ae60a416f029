#include "reports/report_sheet.h"

#include "costs/break_wording.h"
#include "reports/project_names.h"

#include <QDateTime>

namespace coppice {
namespace {

QStringList figureCells(const Totals &totals) {
    return {groupedCount(totals.requests),
            groupedCount(totals.uncachedInput),
            groupedCount(totals.cacheRead),
            groupedCount(totals.cacheWrite + totals.cacheWriteLong),
            groupedCount(totals.output),
            percentText(totals.hitRate()),
            totals.costText()};
}

// An amount that only rates can give.
QString amountText(std::optional<Money> amount, const Totals &totals) {
    if (!amount)
        return totals.unpricedRequests == totals.requestsWithoutRates ? u"unpriced"_s : u"unknown"_s;
    return *amount == Money{} && totals.freeRequests + totals.unpricedRequests > 0 ? u"–"_s : amount->toString();
}

QStringList breakCells(const Totals &totals) {
    return {groupedCount(totals.breakTokens), totals.breakMs > 0 ? durationText(totals.breakMs) : u"–"_s,
            amountText(totals.knownBreakCost(), totals)};
}

QString countOf(qint64 count, const QString &noun) {
    return groupedCount(count) + u' ' + noun + (count == 1 ? QString() : u"s"_s);
}

} // namespace

QString scopeOf(const Report &report) {
    const ReportQuery &query = report.query;
    QString project = query.project.isEmpty() ? u"All projects"_s : projectName(query.project);
    if (report.days.isEmpty())
        return project;
    const QDate since = query.since.isValid() ? query.since : report.days.firstKey();
    const QDate until = query.until.isValid() ? query.until : report.days.lastKey();
    return project + u" · "_s + since.toString(Qt::ISODate) +
           (since == until ? QString() : u" to "_s + until.toString(Qt::ISODate));
}

QList<Figure> figuresOf(const Report &report) {
    const Totals &total = report.total;
    const bool onlyTime = total.cost() == Money{} && total.freeRequests > 0 && total.unpricedRequests == 0;
    const bool partlyPriced = total.cost() > Money{} && total.unpricedRequests > 0;
    return {{onlyTime ? u"Model time"_s : u"Spent"_s, partlyPriced ? total.cost().toString() : total.costText(),
             countOf(total.requests, u"request"_s) +
                 (partlyPriced ? u", %1 unpriced"_s.arg(groupedCount(total.unpricedRequests)) : QString())},
            {u"Read from cache"_s, percentText(total.hitRate()),
             u"of %1 prompt tokens"_s.arg(shortCount(total.observedPrompt))},
            {u"Saved by caching"_s, onlyTime ? shortCount(total.cacheRead) : amountText(total.knownSaving(), total),
             onlyTime ? u"tokens not read again"_s : u"against no cache at all"_s},
            {u"Lost to cache breaks"_s,
             onlyTime ? durationText(total.breakMs) : amountText(total.knownBreakCost(), total),
             countOf(total.breaks, u"break"_s) + u", %1 tokens"_s.arg(shortCount(total.breakTokens))}};
}

QString figuresText(const Totals &totals) {
    QStringList lines;
    for (const Figure &figure : figuresOf({.total = totals}))
        lines += u"%1: %2 (%3)"_s.arg(figure.label, figure.value, figure.detail);
    return lines.join(u'\n');
}

QStringList caveatsOf(const Report &report) {
    const Totals &total = report.total;
    QStringList parts;
    for (const auto &[amount, basis] : {std::pair{total.reported, u"reported by the service"_s},
                                        {total.computed, u"computed from reported tokens and known prices"_s},
                                        {total.estimated, u"estimated (≈) for requests that ended with no count"_s}})
        if (amount != Money{})
            parts += amount.toString() + u' ' + basis;

    QStringList caveats;
    if (!parts.isEmpty())
        caveats += parts.join(u"; ") + u'.';
    if (report.subscriptions != Money{})
        caveats +=
            u"%1 is the API equivalent of imported or subscription use. Under a subscription it is no bill."_s.arg(
                report.subscriptions.toString());
    if (total.unpricedRequests > 0)
        caveats += u"No price is known for %1 (%2). Set one, and it counts for past requests too."_s.arg(
            report.unpricedModels.join(u", "), countOf(total.unpricedRequests, u"request"_s));
    if (const qint64 reportedOnly = total.requestsWithoutRates - total.unpricedRequests; reportedOnly > 0)
        caveats +=
            u"What caching saved and what breaks cost leave out %1 with a reported cost but no known rates."_s.arg(
                countOf(reportedOnly, u"request"_s));
    if (total.freeRequests > 0)
        caveats += u"Local models cost time, not money (%1)."_s.arg(countOf(total.freeRequests, u"request"_s));
    return caveats;
}

Sheet spendingSheet(const Report &report) {
    Sheet sheet{.textColumns = std::max<qsizetype>(1, report.query.by.size())};
    for (const Dimension dimension : report.query.by)
        sheet.headings += nameOf(dimension).first(1).toUpper() + nameOf(dimension).sliced(1);
    sheet.title = sheet.headings.isEmpty() ? u"In all"_s : u"By "_s + sheet.headings.join(u" and ").toLower();
    if (!sheet.headings.isEmpty())
        for (const ReportRow &row : report.rows)
            sheet.rows += row.labels + figureCells(row.totals);
    sheet.total = QStringList{u"Total"_s};
    sheet.total.resize(sheet.textColumns);
    sheet.total += figureCells(report.total);
    sheet.headings.resize(sheet.textColumns);
    sheet.headings +=
        {u"Requests"_s, u"Uncached"_s, u"Cache read"_s, u"Cache write"_s, u"Output"_s, u"Hit rate"_s, u"Cost"_s};
    return sheet;
}

Sheet causesSheet(const Report &report) {
    Sheet sheet{u"Cache breaks by cause"_s, {u"Cause"_s, u"Breaks"_s, u"Tokens"_s, u"Time"_s, u"Cost"_s}};
    QList<CacheBreak::Cause> causes = report.causes.keys();
    std::ranges::stable_sort(causes, std::greater(), [&](CacheBreak::Cause cause) {
        return std::pair(report.causes[cause].breakCost, report.causes[cause].breakTokens);
    });
    for (const CacheBreak::Cause cause : std::as_const(causes))
        sheet.rows +=
            QStringList{labelOf(cause), groupedCount(report.causes[cause].breaks)} + breakCells(report.causes[cause]);
    return sheet;
}

Sheet dearestBreaksSheet(const Report &report) {
    Sheet sheet{u"Dearest breaks"_s, {u"Session"_s, u"Cause"_s, u"When"_s, u"Tokens"_s, u"Time"_s, u"Cost"_s}, 2};
    for (const ReportedBreak &dear : report.dearestBreaks)
        sheet.rows += QStringList{dear.title, headlineOf(dear.request.cacheBreak.value_or(CacheBreak{})),
                                  QDateTime::fromMSecsSinceEpoch(dear.request.time).toString(u"yyyy-MM-dd HH:mm")} +
                      breakCells(Totals::of(dear.request));
    return sheet;
}

} // namespace coppice
