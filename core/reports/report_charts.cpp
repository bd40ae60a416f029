#include "reports/report_charts.h"

#include <cmath>

namespace coppice {
namespace {

constexpr qint64 mostDailyBars = 120;
constexpr qint64 mostMonthlyBars = 240;

QMap<QString, Totals> barsOf(const Report &report, bool monthly) {
    const auto labelOfDay = [&](QDate day) { return day.toString(Qt::ISODate).chopped(monthly ? 3 : 0); };
    QMap<QString, Totals> bars;
    for (const auto &[day, totals] : report.days.asKeyValueRange())
        bars[labelOfDay(day)] += totals;
    for (QDate day = report.days.lastKey(); day > report.days.firstKey() && bars.size() < mostMonthlyBars;
         day = monthly ? day.addMonths(-1) : day.addDays(-1))
        bars[labelOfDay(day)] += Totals{};
    return bars;
}

void scale(Chart &chart, const std::function<QString(double)> &textOf) {
    double highest = 0;
    for (const ChartBar &bar : std::as_const(chart.bars))
        highest = std::max(highest, bar.base + bar.top);
    const double magnitude = highest > 0 ? std::pow(10, std::floor(std::log10(highest))) : 1;
    for (const double step : {10., 8., 6., 4., 3., 2., 1.5, 1.})
        if (step * magnitude >= highest)
            chart.ceiling = step * magnitude;
    chart.ceilingText = textOf(chart.ceiling);
    chart.middleText = textOf(chart.ceiling / 2);
}

} // namespace

QList<Chart> chartsOf(const Report &report) {
    if (report.days.isEmpty())
        return {};
    const bool monthly = report.days.firstKey().daysTo(report.days.lastKey()) >= mostDailyBars;
    const QString unit = monthly ? u"month"_s : u"day"_s;
    Chart money{u"Cost by "_s + unit, u"Without breaks"_s, u"Cache breaks"_s};
    Chart tokens{u"Prompt tokens by "_s + unit, u"From cache"_s, u"Not from cache"_s};
    const QMap<QString, Totals> bars = barsOf(report, monthly);
    for (const auto &[label, totals] : bars.asKeyValueRange()) {
        const Money lost = std::clamp(totals.breakCost, Money{}, std::max(totals.cost(), Money{}));
        const QString share = lost > Money{} ? u", of which %1 for cache breaks"_s.arg(lost.toString()) : QString();
        money.bars +=
            {label, (totals.cost() - lost).dollars(), lost.dollars(), label + u": "_s + totals.costText() + share};
        tokens.bars +=
            {label, static_cast<double>(totals.cacheRead), static_cast<double>(totals.prompt() - totals.cacheRead),
             u"%1: %2 tokens, %3 from cache"_s.arg(label, shortCount(totals.prompt()), percentText(totals.hitRate()))};
    }
    scale(money, [](double dollars) { return Money::fromDollars(dollars).toString(); });
    scale(tokens, [](double count) { return shortCount(std::llround(count)); });
    return report.total.cost() > Money{} ? QList{money, tokens} : QList{tokens};
}

} // namespace coppice
