#include "../chat/model_options.h"
#include "../subcommand.h"
#include "likely_cost.h"
#include "reports/sheet.h"
#include "trials/trial.h"

namespace coppice::cli {
namespace {

// Large enough for a real summary, and small enough to fill in minutes.
constexpr qint64 usualTrialWindow = 8192;

QStringList strategyNames() {
    QStringList names;
    for (const Strategy &strategy : allStrategies())
        names += strategy.name();
    return names;
}

void describeTrial(QCommandLineParser &parser) {
    parser.addOptions({
        {u"strategy"_s, u"Only this one; may be repeated: %1."_s.arg(strategyNames().join(u", "_s)), u"NAME"_s},
        {u"pause"_s, u"The user's pause after each reply. The default is 20."_s, u"SECONDS"_s, u"20"_s},
        {u"rounds"_s, u"How often each strategy runs, in turn with the others."_s, u"N"_s, u"1"_s},
    });
    addYesOption(parser);
    addModelOptions(parser);
}

struct TrialOrder {
    QList<Strategy> strategies = allStrategies();
    std::chrono::milliseconds pause{};
    int rounds = 0;
};

Result<TrialOrder> trialOrderFrom(const QCommandLineParser &parser) {
    bool isNumber = false;
    const double pause = parser.value(u"pause"_s).toDouble(&isNumber);
    const int rounds = parser.value(u"rounds"_s).toInt();
    const QStringList named = parser.values(u"strategy"_s);
    if (const bool inRange = pause >= 0 && pause <= 3600; !isNumber || !inRange)
        return failure(ErrorCode::Usage, u"--pause takes 0 to 3600 seconds."_s);
    if (rounds < 1 || rounds > 100)
        return failure(ErrorCode::Usage, u"--rounds takes a whole number from 1 to 100."_s);
    for (const QString &name : named)
        if (!strategyNames().contains(name))
            return failure(ErrorCode::Usage,
                           u"--strategy takes one of %1, not \"%2\"."_s.arg(strategyNames().join(u", "_s), name));
    TrialOrder order{.pause = std::chrono::milliseconds(qRound64(pause * 1000)), .rounds = rounds};
    order.strategies.removeIf([&](const Strategy &one) { return !named.isEmpty() && !named.contains(one.name()); });
    return order;
}

QStringList trialRow(const Strategy &strategy, const TrialOutcome &outcome) {
    return {strategy.name(),
            durationText(outcome.waitMs),
            durationText(outcome.worstWaitMs),
            QString::number(outcome.compactions),
            QString::number(outcome.fallbacks),
            u"%1 of %2"_s.arg(outcome.factsKept).arg(outcome.factsPlanted),
            outcome.spent.costText()};
}

Result<void> compare(Engine &engine, const QStringList &overrides, const Model &model, const TrialOrder &order) {
    QList<TrialOutcome> outcomes(order.strategies.size());
    for (int round = 1; round <= order.rounds; ++round) {
        for (qsizetype at = 0; at < outcomes.size(); ++at) {
            const Strategy &strategy = order.strategies[at];
            sayAside(u"Round %1 of %2: %3"_s.arg(round).arg(order.rounds).arg(strategy.name()));
            const auto outcome =
                runTrial(engine, overrides, strategy, {model, order.pause, static_cast<quint32>(round)});
            if (!outcome)
                return failure(outcome.error());
            outcomes[at] += *outcome;
        }
    }
    Sheet sheet{u"%1, with a window of %2 tokens"_s.arg(model.id, groupedCount(model.contextWindow)),
                {u"Strategy"_s, u"Wait"_s, u"Worst"_s, u"Compactions"_s, u"Fell back"_s, u"Facts kept"_s, u"Cost"_s}};
    for (qsizetype at = 0; at < outcomes.size(); ++at)
        sheet.rows += trialRow(order.strategies[at], outcomes[at]);
    print(toPlainText(sheet).toUtf8() +
          "\nWait is the time to a first token beyond what is usual at that size of prompt.\n");
    return {};
}

Result<void> runTrials(const QCommandLineParser &parser) {
    const auto order = trialOrderFrom(parser);
    const auto started = order.and_then(
        [&](const TrialOrder &) { return Engine::start(Home::fromEnvironment(), overridesFrom(parser)); });
    if (!started)
        return failure(started.error());
    Engine &engine = **started;
    return modelFrom(parser, engine).and_then([&](Model model) {
        if (!parser.isSet(u"context-window"_s))
            model.contextWindow = std::min(model.contextWindow, usualTrialWindow);
        Usage usage = usageOfTrial(model);
        usage.uncachedInput *= order->rounds * order->strategies.size();
        usage.output *= order->rounds * order->strategies.size();
        return agreeToCost(parser, engine, model, usage).and_then([&] {
            return compare(engine, overridesFrom(parser), model, *order);
        });
    });
}

const Registration trialCommand({u"trial"_s, u"Compare the ways of compacting on a real server."_s, describeTrial,
                                 runTrials});

} // namespace
} // namespace coppice::cli
