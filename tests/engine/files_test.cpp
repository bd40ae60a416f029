#include "checkpoints/copies.h"
#include "rig/rig.h"
#include "support/test_registry.h"

namespace coppice::test {

class FilesTest : public QObject {
    Q_OBJECT

    // The model takes each message, "TOOL ARGUMENTS", as a call to make.
    struct ObedientRig : Rig {
        explicit ObedientRig(const QString &approve = "all") : Rig({.settings = {"approve=" + approve}}) {
            model.onTurn = [](const Seen &request) {
                const QString order = request.lastText().section("DO ", -1);
                return request.lastRole() == "tool"
                           ? StrictModel::reply(request, {.text = "Done."})
                           : calling(request, order.section(' ', 0, 0), order.section(' ', 1).toUtf8());
            };
        }

        EntryId call(const Utf8 &order) {
            say("DO " + order);
            return leaf();
        }
        QStringList files() const { return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden); }
    };

private slots:
    void aRestoreIsPreviewedKeepsHandEditsAndIsUndoneWithTheChat() {
        ObedientRig rig;
        for (const char *name : {"a", "b", "c"})
            rig.writeFile(name, "old\n");
        const EntryId early = rig.call(R"(bash {"command":"ls"})");
        rig.call(R"(edit {"path":"a","old_text":"old","new_text":"new"})");
        const EntryId late = rig.call(R"(bash {"command":"echo new > b"})");
        rig.writeFile("c", "hand\n");
        const auto contents = [&] { return rig.readFile("a") + rig.readFile("b") + rig.readFile("c"); };

        rig.restart();
        rig.run(command::GoTo{early});
        rig.run(command::PreviewRestore{.withDiffs = true});
        QCOMPARE(rig.all<RestorePreview>().last().files.size(), 2);
        QCOMPARE(rig.all<RestorePreview>().last().diff->count("-new\n+old\n"), 2);
        QCOMPARE(contents(), "new\nnew\nhand\n");

        rig.run(command::RestoreFiles{});
        QCOMPARE(contents(), "old\nold\nhand\n");
        rig.restart();
        rig.run(command::UndoRestore{});
        QCOMPARE(contents(), "new\nnew\nhand\n");
        QCOMPARE(rig.leaf(), late);
        QVERIFY(rig.all<event::Failed>().isEmpty());
    }

    void aCommandThatIsBrokenOffStillLeavesACheckpoint_data() {
        QTest::addColumn<bool>("closes");
        QTest::newRow("stopped") << false;
        QTest::newRow("closed") << true;
    }
    void aCommandThatIsBrokenOffStillLeavesACheckpoint() {
        QFETCH(bool, closes);
        ObedientRig rig;
        const EntryId start = rig.leaf();
        rig.start(command::Send{{Text{R"(DO bash {"command":"touch made; sleep 600"})"}}});
        rig.waitUntil([&] { return !rig.files().isEmpty(); });
        closes ? rig.restart() : rig.run(command::Stop{});
        rig.run(command::RestoreFiles{start});
        QCOMPARE(rig.files(), QStringList());
    }

    void aRequestDoesNotWaitForTheCheckpoint() {
        ObedientRig rig;
        const EntryId first = rig.call(R"(write {"path":"a","content":"x"})");
        rig.run(command::PreviewRestore{});
        {
            const auto storingWaits =
                claimCopies(checkpointsFile(rig.engine->home(), QDir(rig.folder.path()).canonicalPath()));
            QVERIFY(storingWaits);
            rig.call(R"(write {"path":"b","content":"x"})");
            QCOMPARE(rig.model.lastTurn().lastRole(), "tool");
            QCOMPARE(rig.files(), (QStringList{"a", "b"}));
        }
        rig.run(command::RestoreFiles{first});
        QCOMPARE(rig.files(), QStringList{"a"});
    }

    void aReadWaitsForARestore() {
        ObedientRig rig;
        rig.writeFile("z", "old-words\n");
        const EntryId start = rig.leaf();
        rig.call(R"(bash {"command":"seq 500 | xargs touch; echo new-words > z"})");
        rig.start(command::RestoreFiles{start});
        rig.start(command::Send{{Text{R"(DO read {"path":"z"})"}}});
        rig.waitUntil([&] { return rig.entries<ToolResult>().size() == 2; });
        QVERIFY(plainTextOf(*rig.entries<ToolResult>().last()).contains("old-words"));
    }

    void nothingIsRestoredUnderARunningTurn() {
        ObedientRig rig("edits");
        const EntryId start = rig.leaf();
        rig.call(R"(write {"path":"a","content":"x"})");
        rig.start(command::Send{{Text{R"(DO bash {"command":"rm a"})"}}});
        rig.start(command::RestoreFiles{start});
        QVERIFY(rig.all<event::Failed>().at(0).error.message.contains("A turn is running"));
        QCOMPARE(rig.files(), QStringList{"a"});
    }

    void aCallRunsWithAWarningIfNoCheckpointCanBeStored() {
        ObedientRig rig;
        QVERIFY(QFile(rig.engine->home().dataFolder + "/checkpoints").open(QIODevice::WriteOnly));
        rig.call(R"(bash {"command":"touch a"})");
        rig.call(R"(bash {"command":"touch b"})");
        QCOMPARE(rig.files(), (QStringList{"a", "b"}));
        QCOMPARE(rig.warnings().count("has no checkpoint"), 1);
    }
};

COPPICE_TEST(FilesTest)

} // namespace coppice::test

#include "files_test.moc"
