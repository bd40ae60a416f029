#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QProcess>
#include <QTest>

namespace coppice {

class TrashTest : public QObject {
    Q_OBJECT

    static QByteArray everyByteOf(const test::TemporaryStore &t) {
        QByteArray bytes;
        for (const QFileInfo &info : QDir(t.folder.path()).entryInfoList(QDir::Files)) {
            // Closing the store's own file here would give up the locks that SQLite holds on it.
            QProcess cat;
            cat.start(u"cat"_s, {info.filePath()});
            cat.waitForFinished();
            bytes += cat.readAll();
        }
        return bytes;
    }
    static qsizetype sizeOfTree(const test::TemporaryStore &t) {
        return test::must(t.store.entries().tree(t.session)).nodes().size();
    }

private slots:
    void aDeletedSessionIsHiddenUntilThatIsUndone() {
        const test::TemporaryStore t;
        t.say("needle");
        const Deletion deletion = test::must(t.store.trash().deleteSession(t.session));
        QVERIFY(test::must(t.store.sessions().list()).isEmpty());
        QVERIFY(test::must(t.store.search().find({u"needle"_s})).isEmpty());
        QVERIFY(test::must(t.store.trash().purge(deletion.time - 1)).isEmpty());
        test::must(t.store.trash().undo(deletion));
        QCOMPARE(test::must(t.store.search().find({u"needle"_s})).size(), 1);
    }

    void undoingABranchBringsBackThatDeletionAlone() {
        const test::TemporaryStore t;
        const EntryId root = t.say("root");
        const EntryId top = t.say("top");
        const EntryId twig = t.say("twig");
        const EntryId leaf = t.say("leaf", top);
        const Deletion first = test::must(t.store.trash().deleteBranch(t.session, twig));
        const Deletion second = test::must(t.store.trash().deleteBranch(t.session, top));
        QCOMPARE(test::must(t.store.sessions().find(t.session)).leaf, root);
        QVERIFY(!t.store.trash().undo(first));
        QCOMPARE(sizeOfTree(t), 1);

        test::must(t.store.trash().undo(second));
        QCOMPARE(sizeOfTree(t), 3);
        QCOMPARE(test::must(t.store.sessions().find(t.session)).leaf, leaf);
        QVERIFY(!t.store.trash().deleteBranch(t.session, root));
    }

    void aPurgeLeavesNothingReadableAndSparesWhatAForkShares() {
        test::TemporaryStore t;
        const SessionId doomed = t.session;
        const EntryId shared = t.say("common ground");
        const Utf8 whole = "qqspilledsecret";
        t.add(ToolResult{.blocks = {Text{"qqresultsecret", Spill{Hash::of(whole)}}}}, {}, {whole});
        t.say("xylophonesecret 秘密");
        QVERIFY(t.store.sessions().setTitle(doomed, u"titlesecret"_s) &&
                t.store.sessions().setDraft(doomed, u"draftsecret"_s) &&
                t.store.sessions().setLabel(doomed, 2, u"labelsecret"_s) &&
                t.store.preparedRewrites().put(doomed, 2, {.compaction = Compaction{"summarysecret"}}));
        test::must(t.store.ledger().add({{.session = doomed,
                                          .leaf = 2,
                                          .usage = {.uncachedInput = 5, .reportedDollars = 1},
                                          .cacheBreak = CacheBreak{.where = u"toolsecret"_s}}}));
        const Departure departure{{UserMessage{{Text{"qqwishsecret"}}}}, {1, 2, 3}};
        test::must(t.store.departures().put(1, departure));
        t.session = test::must(t.store.sessions().fork(doomed, shared));
        test::must(t.store.sessions().setTitle(t.session, u"fork"_s));
        const RequestId spared = test::must(t.store.ledger().book({.session = t.session, .leaf = shared}));
        const Departure common{{UserMessage{{Text{"a wish of the fork"}}}}};
        test::must(t.store.departures().put(spared, common));
        const Deletion branch = test::must(t.store.trash().deleteBranch(t.session, t.say("branchsecret")));
        QVERIFY(everyByteOf(t).contains("xylophonesecret") && everyByteOf(t).contains("qqwishsecret"));

        const Deletion session = test::must(t.store.trash().deleteSession(doomed));
        QCOMPARE(test::must(t.store.trash().purge(std::max(session.time, branch.time))), QList{doomed});
        test::must(t.store.departures().put(1, departure)); // as a request does that ends late
        QVERIFY(test::must(t.store.departures().of(1)) == Departure{});
        QVERIFY(test::must(t.store.departures().of(spared)) == common);
        const QByteArray left = everyByteOf(t);
        QVERIFY(!left.contains("secret") && !left.contains("秘密"));
        QVERIFY(!t.store.trash().undo(session) && !t.store.trash().undo(branch));
        QCOMPARE(test::must(t.store.search().find({u"ground"_s})).size(), 1);
        QCOMPARE(test::must(t.store.ledger().totals(doomed)).cost(), Money::fromDollars(1));
        test::must(t.store.check());
    }

    void aPurgeThatAReaderHoldsUpSaysSoAndIsFinishedByTheNext() {
        test::TemporaryStore t;
        t.say("secret");
        const Store reader = test::must(Store::open(t.file));
        const Deletion deletion = test::must(t.store.trash().deleteSession(t.session));
        const SessionId other = test::must(t.store.sessions().create(QString()));
        test::must(t.store.ledger().book({.session = other, .usage = {.output = 1}}));
        test::must(reader.ledger().forEachSpend({}, [&](const Spend &) {
            QCOMPARE(t.store.trash().purge(deletion.time).error().code, ErrorCode::Locked);
        }));
        QVERIFY(everyByteOf(t).contains("secret"));
        test::must(t.store.trash().purge(deletion.time));
        QVERIFY(!everyByteOf(t).contains("secret"));
    }
};

COPPICE_TEST(TrashTest)

} // namespace coppice

#include "trash_test.moc"
