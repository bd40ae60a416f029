#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

class SessionsTest : public QObject {
    Q_OBJECT

private slots:
    void whatLivesBesideTheTreeIsKept() {
        const test::TemporaryStore t;
        t.say("one");
        Sessions sessions = t.store.sessions();
        QVERIFY(sessions.setTitle(t.session, u"Lexer"_s) && sessions.setPinned(t.session, true) &&
                sessions.setArchived(t.session, true) && sessions.setDraft(0, u"half a thought"_s) &&
                sessions.setLabel(t.session, 1, u"good"_s) && sessions.setPinned(t.session, 1, true));

        const Store again = test::must(Store::open(t.file));
        const SessionInfo info = test::must(again.sessions().list()).first();
        QVERIFY(info.title == u"Lexer" && info.pinned && info.archived);
        QCOMPARE(test::must(again.sessions().draft(0)), u"half a thought"_s);
        QCOMPARE(test::must(again.sessions().labels(t.session)).value(1), u"good"_s);
        QCOMPARE(test::must(again.sessions().pins(t.session)), QSet<EntryId>{1});
        QCOMPARE(sessions.setLeaf(t.session, 5).error().code, ErrorCode::NotFound);
    }

    void aForkKeepsItsPathWithTheSameIdsAndCacheKey() {
        test::TemporaryStore t;
        const EntryId setup = t.add(Setup{.cacheKey = u"tree-1"_s});
        t.say("left behind");
        const EntryId kept = t.say("taken along", setup);
        t.say("after the fork");
        test::must(t.store.sessions().setLabel(t.session, kept, u"here"_s));

        t.session = test::must(t.store.sessions().fork(t.session, kept));
        QCOMPARE(t.say("goes on"), kept + 1);
        QCOMPARE(test::must(t.store.entries().tree(t.session)).pathTo(kept + 1),
                 (QList<EntryId>{setup, kept, kept + 1}));
        QCOMPARE(test::must(t.store.entries().load(t.session, {setup})).first()->as<Setup>()->cacheKey, u"tree-1"_s);
        QCOMPARE(test::must(t.store.sessions().labels(t.session)).value(kept), u"here"_s);
        QCOMPARE(test::must(t.store.search().find({u"taken"_s, t.session})).size(), 1);
        QCOMPARE(test::must(t.store.search().find({u"behind"_s, t.session})).size(), 0);
    }

    void anImportedSessionKeepsItsDateAndIsKnownAgain() {
        const test::TemporaryStore t;
        const SessionId imported = test::must(t.store.sessions().create({u"pi"_s, u"abc"_s, {}, u"Old"_s, 1000}));
        QCOMPARE(test::must(t.store.sessions().list()).last().updatedAt, 1000);
        QCOMPARE(test::must(t.store.sessions().importedAs(u"pi"_s, u"abc"_s)), imported);
        QCOMPARE(test::must(t.store.sessions().importedAs(u"Codex"_s, u"abc"_s)), 0);
    }
};

COPPICE_TEST(SessionsTest)

} // namespace coppice

#include "sessions_test.moc"
