#include "engine/bookkeeper.h"
#include "reports/requests/session_record.h"
#include "settings/settings_file.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"

#include <QClipboard>
#include <QGuiApplication>

namespace coppice::test {

class ContextTabTest : public QObject {
    Q_OBJECT

    static TestWindow::Options priced(QJsonObject settings = {}) {
        settings[u"prices"] = u"3,15,0.3,3.75"_s;
        return {.contextWindow = 64'000, .settings = settings};
    }
    static QString document(quint32 seed) { return u"DOC-%1. "_s.arg(seed) + QString::fromUtf8(prose(8000, seed)); }
    static QString textOf(const TestWindow &ui, const QString &name) {
        return ui.item(name)->property("text").toString();
    }
    // One turn with a service that keeps a prompt for five minutes, after an attempt that failed.
    static SessionId sessionCachedUntil(const TestWindow &ui, const QDateTime &expiry) {
        const SessionId session = must(ui.store.sessions().create(QString()));
        const qint64 time = expiry.toMSecsSinceEpoch() - 300'000;
        const Setup setup{.model = {u"claude-x"_s, u"anthropic"_s, ui.model.server.baseUrl(), u"anthropic-messages"_s,
                                    200'000, 8000}};
        must(ui.store.entries().append(session, {1, noEntry, time, setup}));
        must(ui.store.entries().append(session, {2, 1, time, UserMessage{{Text{prose(40'000)}}}}));
        must(ui.store.entries().append(session, {3, 2, time, AssistantMessage{{Text{"Read."}}, setup.model.id}}));

        const Context context = must(must(SessionRecord::read(ui.store, session)).contextAt(2));
        const Settings settings;
        Bookkeeper books(ui.store, settings);
        must(books.record(session, 2, noEntry, {context.prompt()},
                          {.timings = {time - 1000}, .error = Error{ErrorCode::RateLimited}}));
        must(books.record(session, 2, 3, {context.prompt()},
                          {.usage = Usage{.cacheWrite = context.tokens(), .cacheReported = true}, .timings = {time}}));
        return session;
    }

private slots:
    void showsWhatARequestHoldsDownToItsBody() {
        TestWindow ui(priced());
        ui.say(document(1));
        ui.say(u"And now?"_s);
        ui.type(u"/context"_s);
        ui.press(u"Return"_s);
        ui.waitForText(u"Requests · 2"_s);
        ui.waitForText(u"System prompt · "_s);
        ui.screenshot(u"context-next"_s);

        ui.click(u"timelineBar0"_s);
        ui.waitUntil([&] { return textOf(ui, u"requestUsage"_s).contains(u"0.0 % cached"); });
        ui.click(u"showBody"_s);
        ui.item(u"openedText"_s);
        ui.screenshot(u"context-body"_s);
        ui.click(u"Copy"_s);
        QCOMPARE(QGuiApplication::clipboard()->text().toUtf8(), ui.model.server.requests().first().body);
    }

    void aMissOnTheServerIsMarkedAndExplained() {
        TestWindow ui(priced());
        ui.say(document(1));
        ui.say(u"Two"_s);
        QVERIFY(!ui.shows(u"Cache break"_s));
        ui.model.cache = StrictModel::Cache::None;
        ui.say(u"Three"_s);
        ui.click(u"Cache break"_s);
        ui.waitForText(u"Nothing changed: the server no longer has it."_s);
        ui.press(u"Ctrl+1"_s);
        ui.item(u"tree"_s);
        ui.screenshot(u"break-server"_s);

        const Totals totals = must(ui.store.ledger().totals(ui.session().id()));
        ui.waitUntil([&] { return textOf(ui, u"sessionCost"_s) == totals.costText(); });
        QCOMPARE(textOf(ui, u"hitRate"_s), u"cache "_s + percentText(totals.hitRate()));
        ui.click(u"hitRate"_s);
        ui.waitForText(u"Keeps an unused prompt"_s);
        ui.screenshot(u"cache-profile"_s);
        ui.click(u"Override…"_s);
        ui.item(u"settings:context"_s);
    }

    void changedToolsArePricedBeforeTheClickAndNamedAfterIt() {
        TestWindow ui(priced());
        ui.say(document(1));
        ui.say(document(2));
        const bool had = ContextSettings().compactTool;
        must(changeSettings(Home::in(ui.home.path()), {{{u"context"_s, u"compactTool"_s}, !had}}));
        ui.reopen();
        ui.waitForText(u"Using them now re-reads"_s);
        ui.screenshot(u"tools-wait"_s);
        ui.say(u"Three"_s);
        QVERIFY(must(ui.store.ledger().breaks(ui.session().id())).isEmpty());

        ui.click(u"takeUpTools"_s);
        ui.waitForText(u"Sending re-reads"_s);
        QVERIFY(!ui.find(u"toolChange"_s));
        ui.click(u"Details"_s);
        ui.waitForText(u"Will re-read: tool \"compact\""_s);
        ui.screenshot(u"price-ahead"_s);

        ui.say(u"Four"_s);
        ui.click(u"Cache break"_s);
        ui.click(u"timelineBar3"_s);
        ui.waitForText(u"Cache break: tool \"compact\""_s);
        ui.waitForText(u"Condense the conversation"_s);
        ui.screenshot(u"break-tool"_s);
    }

    void theEndOfACacheIsAnnouncedAndThenPriced() {
        TestWindow ui(priced());
        const QDateTime later = QDateTime::currentDateTime().addSecs(122);
        ui.open(sessionCachedUntil(ui, later));
        QCOMPARE(textOf(ui, u"priceHint"_s), u"Cached until "_s + later.toString(u"HH:mm"));
        ui.click(u"Details"_s);
        ui.waitUntil([&] { return textOf(ui, u"requestUsage"_s).contains(u"Cached until"); });
        ui.screenshot(u"cached-until"_s);

        ui.open(sessionCachedUntil(ui, QDateTime::currentDateTime().addSecs(2)));
        ui.waitForText(u"Sending re-reads"_s);
        ui.click(u"Details"_s);
        ui.waitForText(u"Will re-read: the cache expired"_s);
        QVERIFY(!ui.shows(u"Cached until"_s));
    }

    void aFailedAttemptIsShownAsItself() {
        TestWindow ui(priced());
        ui.open(sessionCachedUntil(ui, QDateTime::currentDateTime().addSecs(100)));
        ui.click(u"Details"_s);
        ui.click(u"timelineBar0"_s);
        ui.waitUntil([&] { return textOf(ui, u"requestUsage"_s).endsWith(u", failed\nNot billed"); });
        ui.click(u"timelineBar1"_s);
        ui.waitUntil([&] { return textOf(ui, u"requestUsage"_s).contains(u"0.0 % cached"); });
    }

    void aSummaryIsShownDownToItsBody() {
        TestWindow ui(priced());
        for (const quint32 seed : {1, 2, 3})
            ui.say(document(seed));
        ui.type(u"/compact"_s);
        ui.press(u"Return"_s);
        ui.waitUntil([&] { return must(ui.store.ledger().rows(ui.session().id())).size() > 3; });
        ui.type(u"/context"_s);
        ui.press(u"Return"_s);
        ui.click(u"timelineBar3"_s);
        ui.waitUntil([&] { return textOf(ui, u"requestUsage"_s).startsWith(u"Summary at"); });
        ui.screenshot(u"context-summary"_s);
        ui.click(u"showBody"_s);
        ui.click(u"Copy"_s);
        QCOMPARE(QGuiApplication::clipboard()->text().toUtf8(), ui.model.server.requests().at(3).body);
    }

    void aCapStopsTheTurnAndSaysWhy() {
        TestWindow ui(priced({{u"caps"_s, QJsonObject{{u"session"_s, 0.05}}}}));
        ui.say(document(1));
        ui.say(document(2));
        ui.waitForText(u"Stopped at the spending cap of $0.05"_s);
        QCOMPARE(ui.model.seen.size(), 1);
        ui.screenshot(u"cap"_s);
    }

    void underACapAnUnpricedModelIsAskedOnlyOnceAllowed() {
        TestWindow ui({.settings = {{u"caps"_s, QJsonObject{{u"day"_s, 5}}}}});
        ui.say(u"Hello"_s);
        ui.item(u"allowUnpriced"_s);
        QVERIFY(ui.model.seen.isEmpty());
        ui.screenshot(u"cap-unpriced"_s);
        ui.click(u"allowUnpriced"_s);
        ui.waitUntil([&] { return !ui.find(u"allowUnpriced"_s); });
        ui.click(u"retry"_s);
        ui.waitForText(u"Noted."_s);
        ui.waitUntil([&] { return textOf(ui, u"sessionCost"_s) == u"unpriced"; });

        must(changeSettings(Home::in(ui.home.path()), {{{u"prices"_s}, u"3,15,0.3,3.75"_s}}));
        ui.engine().call([](Engine &engine) { must(engine.reloadSettings()); });
        ui.waitUntil([&] { return textOf(ui, u"sessionCost"_s).startsWith(u"$0.00"); });
    }
};

COPPICE_TEST(ContextTabTest)

} // namespace coppice::test

#include "context_tab_test.moc"
