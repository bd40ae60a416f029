#include "store/database.h"
#include "store/schema.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QFile>
#include <QTest>

namespace coppice {

// tests/store/versions/ holds a store of each schema version, with the sample below in it. If the newest is missing,
// the test writes it, and fails so that it gets committed.
class SchemaVersionsTest : public QObject {
    Q_OBJECT

    static inline const Utf8 spilled = "the whole of a long build log";
    static inline const Rewrite rewrite{
        {{5, Replacement::Reason::Pruned, "[pruned]"}}, Compaction{"A summary.", "Files: a.txt", 4}, 900, 200, true};
    static inline const LedgerRow request{1,
                                          3,
                                          4,
                                          1'800'000'000'000,
                                          {u"/src"_s, u"service"_s, u"model"_s},
                                          Outcome::Done,
                                          {1000, 2000, 300, 40, 50, true},
                                          false,
                                          Rates{5, 25, 0.5, 6.25, 10},
                                          600,
                                          7000,
                                          {88, 2},
                                          CacheBreak{CacheBreak::Cause::Tools, u"read"_s, 9, 1000, 1},
                                          0,
                                          0,
                                          0,
                                          1};
    static inline const Departure departure{{rewrite}, {1, 2, 3}};

    static QList<Entry> sampleEntries() {
        const Setup setup{{u"model"_s, u"service"_s, u"http://localhost/v1"_s, u"openai-completions"_s, 8192, 1024},
                          {u"low"_s, 0.5},
                          {{u"Base"_s, "Be brief."}},
                          {{u"read"_s, "Reads.", {"{}"}}},
                          u"key"_s};
        return {{1, 0, 10, setup},
                {2, 1, 20, Note{u"date"_s, "Monday"}},
                {3, 2, 30, UserMessage{{Text{"Crème brûlée, 解析器"}, Image{u"image/png"_s, "\x89PNG"}}}},
                {4, 3, 40, AssistantMessage{{Reasoning{"Hm.", {"1"}, true}, ToolCall{u"c"_s, u"read"_s, "{}"}}}},
                {5, 4, 50, ToolResult{u"c"_s, u"read"_s, {Text{"the…log", Spill{Hash::of(spilled), spilled.size()}}}}},
                {6, 5, 60, rewrite},
                {7, 3, 70, BranchSummary{"Tried another way.", 6}}};
    }

    static QString fixtureOf(qsizetype version) {
        return QStringLiteral(COPPICE_SOURCE_DIR "/tests/store/versions/%1.db").arg(version);
    }

    static void writeSample(const QString &file) {
        const test::TemporaryStore t;
        for (const Entry &entry : sampleEntries())
            test::must(t.store.entries().append(1, entry, entry.id == 5 ? QList{spilled} : QList<Utf8>()));
        Sessions sessions = t.store.sessions();
        QVERIFY(sessions.setTitle(1, u"title"_s) && sessions.setDraft(1, u"draft"_s) &&
                sessions.setLabel(1, 3, u"label"_s) && sessions.setPinned(1, 3, true) && sessions.fork(1, 4) &&
                t.store.preparedRewrites().put(1, 5, rewrite) && t.store.ledger().add({request}) &&
                t.store.departures().put(1, departure) && t.store.facts().put(u"fact"_s, "value") &&
                t.store.imports().addMarks(1, {{99, 3}}));
        Database(t.file).run("VACUUM INTO ?", file);
        Database(file).connection().exec("PRAGMA page_size = 512; VACUUM");
    }

    static void verifySample(const Store &store) {
        test::must(store.check());
        for (const Entry &entry : sampleEntries())
            QVERIFY(*test::must(store.entries().load(1, {entry.id})).first() == entry);
        QCOMPARE(test::must(store.entries().spilled({Hash::of(spilled), spilled.size()})), spilled);
        QCOMPARE(test::must(store.entries().tree(1)).pathTo(7), (QList<EntryId>{1, 2, 3, 7}));
        QCOMPARE(test::must(store.sessions().find(1)).title, u"title"_s);
        QCOMPARE(test::must(store.sessions().find(2)).forkedAt, 4);
        QCOMPARE(test::must(store.sessions().draft(1)), u"draft"_s);
        QCOMPARE(test::must(store.sessions().labels(1)).value(3), u"label"_s);
        QCOMPARE(test::must(store.sessions().pins(1)), QSet<EntryId>{3});
        QVERIFY(test::must(store.preparedRewrites().of(1)).value(5) == rewrite);
        QVERIFY(test::must(store.ledger().rows(1)) == QList{request});
        QVERIFY(test::must(store.ledger().totals(1)) == Totals::of(request));
        QVERIFY(test::must(store.departures().of(1)) == departure);
        QCOMPARE(test::must(store.facts().get(u"fact"_s)), "value");
        QCOMPARE(test::must(store.imports().marks(1)).value(99), 3);
        QCOMPARE(test::must(store.search().find({u"creme 析器"_s, 1})).size(), 1);
    }

    static std::optional<QString> schemaOf(const QString &file) {
        return Database(file).first<QString>(
            "SELECT group_concat(sql) FROM (SELECT * FROM sqlite_schema ORDER BY name)");
    }

private slots:
    void aStoreOfEachVersionOpensWhole() {
        const qsizetype newest = migrations().size();
        if (!QFile::exists(fixtureOf(newest))) {
            writeSample(fixtureOf(newest));
            QFAIL(qPrintable(u"Wrote %1. Commit it."_s.arg(fixtureOf(newest))));
        }
        const test::TemporaryStore fresh;
        for (qsizetype version = 1; version <= newest; ++version) {
            const QString file = fresh.folder.filePath(QString::number(version));
            QVERIFY(QFile::copy(fixtureOf(version), file));
            const Store store = test::must(Store::open(file));
            verifySample(store);
            test::must(store.entries().append(1, {8, 7, 80, UserMessage{{Text{"And on."}}}}));
            QCOMPARE(schemaOf(file), schemaOf(fresh.file));
            QCOMPARE(QFile::exists(u"%1.v%2.backup"_s.arg(file).arg(version)), version < newest);
        }
    }
};

COPPICE_TEST(SchemaVersionsTest)

} // namespace coppice

#include "schema_versions_test.moc"
