#include "support/test_registry.h"
#include "ui/harness/test_window.h"

namespace coppice::test {

class MainJobTest : public QObject {
    Q_OBJECT

private slots:
    void chatsCompactsBranchesAndFindsItAllAgain() {
        TestWindow ui({.settings = {{u"approve"_s, u"all"_s}}});
        ui.screenshot(u"welcome"_s);
        ui.model.onTurn = [](const Seen &request) {
            return StrictModel::reply(
                request,
                {"I have read **" + request.lastText().section(QRegularExpression(u"[.,] "_s), 0, 0).toUtf8() + "**."});
        };
        ui.model.onSummary = [](const Seen &request) {
            return StrictModel::reply(request, {StrictModel::goodSummary()}).heldAt();
        };
        ui.say(u"FIRST, tell me what coppicing is"_s);
        ui.waitForText(u"I have read FIRST."_s);
        QCOMPARE(ui.item(u"sessionTitle"_s)->property("text"), u"FIRST, tell me what coppicing is"_s);
        ui.screenshot(u"chat"_s);

        int pasted = 0;
        const auto pasteDocument = [&] {
            ++pasted;
            ui.say(u"DOC-%1. "_s.arg(pasted) + QString::fromUtf8(prose(2000, pasted)));
        };
        while (!ui.shows(u"Summarising"_s) && pasted < 20)
            pasteDocument();
        ui.waitUntil([&] { return ui.model.server.heldCount() == 1; });
        ui.screenshot(u"summarising"_s);

        pasteDocument(); // the summary is still held, so this turn did not wait for it
        QVERIFY(!ui.model.lastTurn().holds("THE-SUMMARY"));
        // If it gave way to that turn, it may be asked for again only after the release.
        ui.model.onSummary = [](const Seen &request) {
            return StrictModel::reply(request, {StrictModel::goodSummary()});
        };
        ui.model.server.release();
        ui.waitForText(u"Next context ready"_s);
        ui.screenshot(u"ready"_s);
        const double shareBefore = ui.session().context()->usedShare();
        while (!ui.model.lastTurn().holds("THE-SUMMARY") && pasted < 20)
            pasteDocument();
        QVERIFY(!ui.model.lastTurn().holds("DOC-1. "));
        QVERIFY(ui.session().context()->usedShare() < shareBefore);
        ui.waitForText(u"Compacted"_s);
        ui.screenshot(u"compacted"_s);
        const EntryId oldLeaf = ui.session().leaf();

        ui.press(u"Ctrl+1"_s);
        for (const QString &key : {u"Home"_s, u"Down"_s, u"Right"_s}) // unfolds the first run
            ui.press(key);
        ui.click(u"I have read FIRST."_s);
        ui.item(u"elsewhere"_s);
        QCOMPARE(ui.session().leaf(), oldLeaf);
        ui.say(u"OTHER, please"_s);
        QVERIFY(ui.model.lastTurn().holds("FIRST"));
        QVERIFY(!ui.model.lastTurn().holds("THE-SUMMARY") && !ui.model.lastTurn().holds("DOC-"));
        ui.screenshot(u"branched"_s);
        const qsizetype entries = ui.session().tree().nodes().size();

        ui.type(u"half a thought"_s);
        ui.reopen();
        ui.waitForText(u"I have read OTHER."_s);
        ui.waitForText(u"half a thought"_s);
        QCOMPARE(ui.session().tree().nodes().size(), entries);
        ui.press(u"Ctrl+["_s);
        QCOMPARE(ui.session().viewed(), oldLeaf);
        QCOMPARE(ui.model.refusals, QStringList());
    }
};

COPPICE_TEST(MainJobTest)

} // namespace coppice::test

#include "main_job_test.moc"
