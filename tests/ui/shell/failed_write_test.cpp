#include "store/database.h"
#include "support/test_registry.h"
#include "ui/harness/test_window.h"

namespace coppice::test {

class FailedWriteTest : public QObject {
    Q_OBJECT

private slots:
    void aMessageThatCannotBeStoredGoesBackToTheComposer() {
        TestWindow ui;
        ui.say(u"First"_s);
        Database database(Home::in(ui.home.path()).storeFile());
        database.run("CREATE TRIGGER refusal BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'no room'); END");
        ui.say(u"Precious words"_s);
        ui.waitForText(u"no room"_s);
        ui.waitUntil([&] { return ui.item(u"composer"_s)->property("text") == u"Precious words"_s; });
        ui.screenshot(u"failed-write"_s);

        database.run("DROP TRIGGER refusal");
        ui.press(u"Return"_s);
        ui.waitUntil([&] { return ui.model.seen.size() == 2; });
        QCOMPARE(ui.model.lastTurn().count("Precious words"), 1);
    }
};

COPPICE_TEST(FailedWriteTest)

} // namespace coppice::test

#include "failed_write_test.moc"
