#include "support/stored_draft.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"

#include <QAbstractItemModelTester>
#include <QQmlEngine>
#include <QQmlExpression>

namespace coppice::test {
namespace {

QRectF placeOf(const QQuickItem *item) {
    return item->mapRectToScene(item->boundingRect());
}

void runFromPalette(const TestWindow &ui, const QString &words) {
    ui.press(u"Ctrl+K"_s);
    ui.type(words);
    ui.press(u"Return"_s);
}

// The type and place of every control on show that a screen reader could not name.
QStringList unnamedControls(const TestWindow &ui) {
    QStringList unnamed;
    for (QQuickItem *item : ui.visibleItems()) {
        if (!item->inherits("QQuickAbstractButton") && !item->activeFocusOnTab())
            continue;
        if (accessibleNameOf(item).isEmpty())
            unnamed += QDebug::toString(item);
    }
    return unnamed;
}

// Checks the model of every list on show, now and at each later change.
void watchListModels(const TestWindow &ui) {
    for (const QQuickItem *item : ui.visibleItems()) {
        auto *model = item->property("model").value<QAbstractItemModel *>();
        if (model && !model->findChild<QAbstractItemModelTester *>())
            new QAbstractItemModelTester(model, model);
    }
}

} // namespace

class FrameTest : public QObject {
    Q_OBJECT

private slots:
    void offersOneListOfActionsInMenuPaletteAndShortcuts() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        const int before = ui.preferences().property("zoomPercent").toInt();
        ui.press(u"Ctrl+="_s);
        runFromPalette(ui, u"zoom in"_s);
        ui.click(u"mainMenu"_s);
        ui.click(u"View"_s);
        ui.item(u"Zoom in"_s);
        ui.screenshot(u"menu"_s);
        ui.click(u"Zoom in"_s);
        QTRY_COMPARE(ui.preferences().property("zoomPercent").toInt(), before + 30);
        ui.press(u"Ctrl+0"_s);
        QVERIFY(ui.item(u"composer"_s)->hasActiveFocus());

        ui.press(u"Ctrl+K"_s);
        ui.screenshot(u"palette"_s);
        ui.type(u"no such thing"_s);
        QVERIFY(ui.shows(u"No action or session matches."_s));
        ui.press(u"Esc"_s);
        ui.press(u"Ctrl+N"_s);
        runFromPalette(ui, u"hello"_s);
        ui.waitForText(u"Noted."_s);
    }

    void givesNoTwoActionsOneShortcutOrSlash() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        const QVariantList all =
            QQmlExpression(qmlContext(ui.item(u"composer"_s)), nullptr, u"Actions.all"_s).evaluate().toList();
        QVERIFY(all.size() > 30);
        QStringList taken;
        for (const QVariant &action : all) {
            for (const char *way : {"keys", "slash"}) {
                const QString name = action.value<QObject *>()->property(way).toString();
                QVERIFY2(name.isEmpty() || !taken.contains(name), qUtf8Printable(name));
                taken += name;
            }
        }
    }

    void walksThePanesByKeyboard() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        for (const QString &pane : {u"treePane"_s, u"sessionList"_s, u"composer"_s}) {
            ui.press(u"F6"_s);
            QVERIFY2(ui.item(pane)->hasActiveFocus(), qUtf8Printable(pane));
        }
        QSet<const QQuickItem *> reached;
        do {
            reached += ui.window().activeFocusItem();
            ui.press(u"Tab"_s);
        } while (!reached.contains(ui.window().activeFocusItem()));
        QVERIFY(ui.item(u"composer"_s)->hasActiveFocus());
        for (const QString &name : {u"searchField"_s, u"newSession"_s, u"openSettings"_s, u"mainMenu"_s, u"gauge"_s})
            QVERIFY2(reached.contains(ui.item(name)), qUtf8Printable(name));
        ui.press(u"Ctrl+,"_s);
        ui.item(u"settings"_s);
        ui.press(u"Esc"_s);
        QVERIFY(ui.item(u"composer"_s)->hasActiveFocus());
    }

    void foldsAPaneThatDoesNotFit() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        ui.resize({900, 600});
        QVERIFY(ui.find(u"treePane"_s) && !ui.find(u"sidebar"_s));
        ui.click(u"toggleSidebar"_s);
        QVERIFY(!ui.find(u"treePane"_s) && ui.find(u"sidebar"_s));
        ui.resize({1280, 820});
        QVERIFY(ui.find(u"treePane"_s) && ui.find(u"sidebar"_s));
    }

    void keepsTheComposerInReachAtAnyZoom() {
        TestWindow ui({.size = {900, 600}});
        ui.say(u"Hello"_s);
        for (int step = 0; step < 12; ++step)
            ui.press(u"Ctrl+="_s);
        ui.screenshot(u"zoomed"_s);
        QCOMPARE(ui.preferences().property("zoomPercent"), 200);
        QVERIFY(placeOf(ui.item(u"transcriptPane"_s)).width() >= 600);
        for (const QString &name : {u"composer"_s, u"send"_s, u"mainMenu"_s, u"gauge"_s})
            QVERIFY2(QRectF(0, 0, 900, 600).contains(placeOf(ui.item(name))), qUtf8Printable(name));
    }

    void remembersTheLayout() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        ui.resize({1200, 700});
        const QPoint handle = placeOf(ui.item(u"sidebarHandle"_s)).center().toPoint();
        QTest::mousePress(&ui.window(), Qt::LeftButton, {}, handle);
        QTest::mouseMove(&ui.window(), handle + QPoint(50, 0));
        QTest::mouseRelease(&ui.window(), Qt::LeftButton, {}, handle + QPoint(50, 0));
        const qreal width = ui.item(u"sidebar"_s)->width();
        QVERIFY(width > 290);
        ui.press(u"Ctrl+I"_s);
        runFromPalette(ui, u"dark theme"_s);

        ui.reopen();
        ui.waitForText(u"Noted."_s);
        QCOMPARE(ui.window().size(), QSize(1200, 700));
        QCOMPARE(ui.item(u"sidebar"_s)->width(), width);
        QVERIFY(!ui.find(u"treePane"_s));
        QVERIFY(ui.window().color().lightness() < 50);
    }

    void showsTheConversationThatAShortcutActsOn() {
        TestWindow ui;
        ui.say(u"Hello"_s);
        ui.press(u"Ctrl+,"_s);
        ui.item(u"settings"_s);
        ui.press(u"Ctrl+E"_s);
        QTRY_COMPARE(ui.item(u"composer"_s)->property("text"), u"Hello"_s);
        QVERIFY(ui.item(u"composer"_s)->hasActiveFocus());
    }

    void asksBeforeQuittingOnARunningTurn() {
        TestWindow ui;
        ui.model.server.enqueue(chatReply({"Never finished."}).heldAt());
        ui.send(u"Hello"_s);
        ui.item(u"stop"_s);
        ui.press(u"Ctrl+Q"_s);
        ui.screenshot(u"quit"_s);
        ui.click(u"dialogCancel"_s);
        QVERIFY(ui.window().isVisible() && ui.session().turn()->isRunning());
        ui.press(u"Ctrl+Q"_s);
        ui.click(u"dialogAccept"_s);
        QVERIFY(!ui.window().isVisible());
    }

    void namesEveryControlOfEveryScreen_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("small") << QSize(900, 600);
        QTest::newRow("large") << QSize(1680, 1000);
    }
    void namesEveryControlOfEveryScreen() {
        QFETCH(QSize, size);
        TestWindow ui({.contextWindow = 128'000, .size = size});
        const auto inspect = [&](const QString &screen) {
            ui.screenshot(u"%1-%2"_s.arg(QLatin1StringView(QTest::currentDataTag()), screen));
            watchListModels(ui);
            QCOMPARE(unnamedControls(ui).join(u'\n'), QString());
        };
        inspect(u"welcome"_s);
        ui.click(u"folderButton"_s);
        inspect(u"folders"_s);
        ui.press(u"Esc"_s);
        ui.open(storeDraft(ui.store, longSession(ui.model.server.model(), 2000, 12, 1), u"Parser rewrite"_s));
        ui.say(u"And now?"_s);
        inspect(u"session"_s);
        ui.press(u"Ctrl+2"_s);
        inspect(u"context"_s);
        runFromPalette(ui, u"costs"_s);
        inspect(u"costs"_s);
        ui.press(u"Ctrl+,"_s);
        const int pages = ui.item(u"Settings pages"_s)->property("count").toInt();
        for (int page = 0; page < pages; ++page) {
            inspect(u"settings-%1"_s.arg(page));
            ui.item(u"Settings pages"_s)->forceActiveFocus();
            ui.press(u"Down"_s);
        }
    }
};

COPPICE_TEST(FrameTest)

} // namespace coppice::test

#include "frame_test.moc"
