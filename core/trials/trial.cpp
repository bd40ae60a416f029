#include "trials/trial.h"

#include "session/entry_fields.h"
#include "store/journal.h"
#include "trials/delays.h"
#include "trials/field_notes.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QRandomGenerator>
#include <QTimer>

#include <ranges>

namespace coppice {
namespace {

// So many pastes of this share of the window fill it twice.
constexpr int pastes = 24;
constexpr int pastesInWindow = 12;
constexpr qint64 longestAnswer = 48;

Utf8 codeOf(int paste, quint32 seed) {
    return "QX" + QByteArray::number(QRandomGenerator(seed * pastes + paste).bounded(1000, 10'000));
}

Utf8 pasteOf(int number, const TrialScript &script) {
    const qint64 half = script.model.contextWindow / pastesInWindow / 2;
    const quint32 seed = (script.seed * pastes + number) * 2;
    return fieldNotes(half, seed) + " The gate code of plot " + QByteArray::number(number + 1) + " is " +
           codeOf(number, script.seed) + ". " + fieldNotes(half, seed + 1) + "\n\nConfirm in one short sentence.";
}

Result<TimedTurn> timedTurn(Engine &engine, SessionId session, const Utf8 &text) {
    QEventLoop loop;
    QElapsedTimer clock;
    std::optional<qint64> wait;
    qint64 promptTokens = 0;
    Result<void> outcome;
    QObject::connect(&engine, &Engine::happened, &loop, [&](SessionId, const event::Event &event) {
        const bool settled = std::holds_alternative<event::Settled>(event);
        if (!wait && (settled || std::holds_alternative<event::Streamed>(event)))
            wait = clock.elapsed();
        if (const auto *used = std::get_if<event::Used>(&event))
            promptTokens = used->usage.prompt();
        if (const auto *failed = std::get_if<event::Failed>(&event))
            outcome = failure(failed->error);
        if (settled)
            loop.quit();
    });
    clock.start();
    QTimer::singleShot(0, &loop, [&] { engine.perform(session, command::Send{{Text{text}}}); });
    loop.exec();
    return outcome.map([&] { return TimedTurn{promptTokens, *wait}; });
}

void idleFor(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

Result<TrialOutcome> converse(Engine &engine, SessionId session, const Strategy &strategy, const TrialScript &script) {
    TrialOutcome outcome{.factsPlanted = pastes};
    const QObject listening;
    QObject::connect(&engine, &Engine::happened, &listening, [&](SessionId, const event::Event &event) {
        const auto *appended = std::get_if<event::Appended>(&event);
        const auto *rewrite = appended ? appended->entry->as<Rewrite>() : nullptr;
        if (rewrite && rewrite->compaction) {
            const Compaction::Method method = rewrite->compaction->method;
            ++outcome.compactions;
            outcome.fallbacks += strategy.summary == fields::namesOf(method).at(static_cast<size_t>(method)) ? 0 : 1;
        }
    });

    QList<TimedTurn> turns;
    for (int number = 0; number < pastes; ++number) {
        if (number > 0 && strategy.timing != u"blocking") // which would do nothing with a pause
            idleFor(script.pause);
        const auto turn = timedTurn(engine, session, pasteOf(number, script));
        if (!turn)
            return failure(turn.error());
        turns += *turn;
    }
    for (const qint64 delay : delaysOf(turns)) {
        outcome.waitMs += delay;
        outcome.worstWaitMs = std::max(outcome.worstWaitMs, delay);
    }
    return outcome;
}

qint64 factsIn(const Prompt &prompt, quint32 seed) {
    Utf8 text;
    for (const Message &message : prompt.messages)
        text += textOf(message.blocks);
    return std::ranges::count_if(std::views::iota(0, pastes),
                                 [&](int paste) { return text.contains(codeOf(paste, seed)); });
}

} // namespace

QList<Strategy> allStrategies() {
    QList<Strategy> strategies;
    for (const QString &summary : {u"replay"_s, u"serialised"_s, u"extractive"_s})
        strategies << Strategy{u"blocking"_s, summary} << Strategy{u"background"_s, summary};
    return strategies;
}

TrialOutcome &TrialOutcome::operator+=(const TrialOutcome &other) {
    waitMs += other.waitMs;
    worstWaitMs = std::max(worstWaitMs, other.worstWaitMs);
    compactions += other.compactions;
    fallbacks += other.fallbacks;
    factsPlanted += other.factsPlanted;
    factsKept += other.factsKept;
    spent += other.spent;
    return *this;
}

Usage usageOfTrial(const Model &model) {
    const qint64 window = model.contextWindow;
    return {.uncachedInput = (pastes + 4) * window * 6 / 10, .output = pastes * longestAnswer + window / 4};
}

Result<TrialOutcome> runTrial(Engine &engine, const QStringList &overrides, const Strategy &strategy,
                              const TrialScript &script) {
    Model model = script.model;
    model.callsTools = false;
    model.maxOutput = model.maxOutput > 0 ? std::min(model.maxOutput, longestAnswer) : longestAnswer;
    const Utf8 systemPrompt = unseenLine() + "You file survey notes. Every gate code in them will be needed later.";
    const QStringList chosen{u"context.timing="_s + strategy.timing, u"context.summary="_s + strategy.summary};
    const auto session = engine.overrideSettings(overrides + chosen).and_then([&] {
        return engine.create({.model = model, .generation = {.thinking = u"off"_s}, .systemPrompt = systemPrompt});
    });
    if (!session)
        return failure(session.error());

    auto outcome = converse(engine, *session, strategy, script);
    engine.close(*session);
    Journal journal(engine.store(), *session);
    outcome = outcome.and_then([&](TrialOutcome found) {
        return journal.load().and_then([&] { return engine.store().ledger().totals(*session); }).map([&](Totals spent) {
            found.factsKept = factsIn(journal.context().prompt(), script.seed);
            found.spent = spent;
            return found;
        });
    });
    return engine.store().trash().deleteSession(*session).and_then([&](const Deletion &) { return outcome; });
}

} // namespace coppice
