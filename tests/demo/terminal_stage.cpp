#include "terminal_stage.h"

#include "base/overloaded.h"
#include "costs/break_wording.h"
#include "costs/request_wording.h"
#include "reports/report_formats.h"

#include <cstdio>

namespace coppice::demo {
namespace {

void say(const QString &line) {
    std::puts(qUtf8Printable(line));
    std::fflush(stdout);
}

QString sizeText(qint64 bytes) {
    return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

// Every figure comes from the engine's events or its ledger.
class Narrator {
public:
    Narrator(const Store &store, SessionId session) : m_store(store), m_session(session) {}

    void tell(const event::Event &event) {
        match(
            event, [&](const event::Appended &appended) { tellEntry(*appended.entry); },
            [&](const ContextGauge &gauge) { m_gauge = gauge; },
            [&](const RewriteStatus &status) { tellStatus(status); },
            [&](const event::Activity &activity) {
                if (activity.state == event::Activity::State::Reading && m_sinceEntry.isValid())
                    m_waited = m_sinceEntry.elapsed();
            },
            [&](const event::Settled &) { tellRequests(); },
            [&](const event::Warning &warning) { say(u"       ! "_s + warning.message); }, [](const auto &) {});
    }

private:
    void tellEntry(const Entry &entry) {
        if (entry.parent != std::exchange(m_newest, entry.id) && entry.kind() == Kind::User && m_hasSpoken)
            say(u"       ├ new branch from entry %1"_s.arg(entry.parent));
        if (entry.kind() != Kind::Rewrite)
            m_sinceEntry.start();
        match(
            entry.body,
            [&](const UserMessage &message) {
                const Utf8 text = textOf(message.blocks);
                const qsizetype paste = text.indexOf('\n');
                say(u"You    "_s + QString::fromUtf8(paste < 0 ? text : text.first(paste)) +
                    (paste < 0 ? QString() : u" [%1 pasted]"_s.arg(sizeText(text.size() - paste))));
                m_hasSpoken = true;
            },
            [&](const AssistantMessage &message) { tellReply(message); },
            [&](const ToolResult &result) { tellResult(result); },
            [&](const Rewrite &rewrite) { tellRewrite(rewrite); }, [](const auto &) {});
    }

    void tellReply(const AssistantMessage &message) {
        if (const Utf8 text = textOf(message.blocks); !text.isEmpty())
            say(u"Model  "_s + QString::fromUtf8(text).replace(u'\n', u"\n       "_s));
        for (const ToolCall &call : blocksOf<ToolCall>(message.blocks))
            say(u"       ▸ %1 %2"_s.arg(call.tool, excerptOf(call.arguments, 90)));
    }

    static void tellResult(const ToolResult &result) {
        if (result.outcome != Outcome::Done)
            say(u"       ✗ "_s + excerptOf(textOf(result.blocks), 90));
        for (const Text &text : blocksOf<Text>(result.blocks))
            if (text.spill)
                say(u"       ◇ spilled: the store keeps %1, and the model gets %2"_s.arg(sizeText(text.spill->bytes),
                                                                                         sizeText(text.text.size())));
    }

    void tellRewrite(const Rewrite &rewrite) {
        if (!rewrite.compaction && rewrite.replacements.first().reason == Replacement::Reason::LeftOut) {
            say(u"You    (leave entry %1 out of the context)"_s.arg(rewrite.replacements.first().entry));
            return;
        }
        say(u"       ◆ %1: %2 tokens to %3"_s.arg(
            rewrite.compaction ? u"compacted"_s : u"pruned %1 results"_s.arg(rewrite.replacements.size()),
            shortCount(rewrite.tokensBefore), shortCount(rewrite.tokensAfter)));
        m_wasCompacted = rewrite.compaction.has_value();
    }

    void tellStatus(const RewriteStatus &status) {
        using enum RewriteStatus::State;
        const QMap<RewriteStatus::State, QString> words{
            {Summarising, u"summarising"_s}, {Warming, u"warming"_s}, {Ready, u"ready"_s}, {Dropped, u"dropped"_s}};
        if (std::exchange(m_state, status.state) != status.state && words.contains(status.state))
            say(u"       ● next context: %1 %2"_s.arg(words[status.state], status.detail)
                    .chopped(status.detail.isEmpty()));
    }

    void tellRequests() {
        const QList<LedgerRow> rows = m_store.ledger().rows(m_session).value_or(QList<LedgerRow>());
        std::optional<LedgerRow> lastTurn;
        for (const LedgerRow &row : rows) {
            if (row.produced <= m_toldUpTo)
                continue;
            lastTurn = row;
            if (const std::optional<CacheBreak> &miss = row.cacheBreak)
                say(u"       △ cache break: %1 · %2"_s.arg(headlineOf(*miss),
                                                           priceText(miss->tokens, row.breakCost(), 0)));
        }
        if (!lastTurn)
            return;
        m_toldUpTo = lastTurn->produced;
        if (std::exchange(m_wasCompacted, false))
            say(u"       ✓ that turn waited %1 ms, and the server had %2 tokens of the new context cached already"_s
                    .arg(m_waited)
                    .arg(shortCount(lastTurn->usage.cacheRead)));
        constexpr qint64 cells = 20;
        const qint64 full = std::min(cells, m_gauge.total() * cells / m_gauge.window);
        say(u"       %1%2 %3 % of %4 · last request: %5"_s.arg(u"█"_s.repeated(full), u"░"_s.repeated(cells - full))
                .arg(m_gauge.total() * 100 / m_gauge.window)
                .arg(shortCount(m_gauge.window), usageSentence(*lastTurn)));
    }

    const Store &m_store;
    SessionId m_session;
    ContextGauge m_gauge;
    RewriteStatus::State m_state = RewriteStatus::State::None;
    EntryId m_newest = noEntry;
    EntryId m_toldUpTo = noEntry;
    QElapsedTimer m_sinceEntry;
    qint64 m_waited = 0;
    bool m_hasSpoken = false;
    bool m_wasCompacted = false;
};

Result<void> tellCosts(const Store &store) {
    say(u"\n== Costs ==\nEvery request is in the ledger, whatever it was for.\n"_s);
    return reportOf(store, {.by = {Dimension::Purpose}}).map([](const Report &report) {
        say(QString::fromUtf8(reportAsTable(report)));
    });
}

} // namespace

Result<void> playInTerminal(Director &director) {
    const Result<Store> store = Store::open(director.engine().home().storeFile());
    if (!store)
        return failure(store.error());
    Narrator narrator(*store, director.session());
    QEventLoop playing;
    QObject::connect(&director.engine(), &EngineThread::happened, &playing,
                     [&](SessionId, const event::Event &event) { narrator.tell(event); });
    QObject::connect(&director, &Director::sceneBegan, &playing, [](const QString &title, const QString &caption) {
        say(u"\n== %1 ==\n%2\n"_s.arg(title, caption));
    });
    QObject::connect(&director, &Director::finished, &playing, &QEventLoop::quit);
    say(demoLabel.toString() + u"\nIt uses no network, and keeps nothing."_s);
    director.start();
    playing.exec();
    return director.outcome().and_then([&] { return tellCosts(*store); });
}

} // namespace coppice::demo
