#include "store/database.h"
#include "store/project.h"
#include "store/schema.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice {

class StoreFileTest : public QObject {
    Q_OBJECT

    static QByteArray contentsOf(const QString &path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
    static void overwrite(const QString &path, qint64 at, const QByteArray &bytes) {
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite) && file.seek(at) && file.write(bytes) == bytes.size());
    }
    static void verifyRefused(const QString &file, const QString &reason) {
        const QByteArray before = contentsOf(file);
        const Result<Store> store = Store::open(file);
        QVERIFY(!store);
        QVERIFY2(store.error().message.contains(reason), qPrintable(store.error().message));
        QCOMPARE(contentsOf(file), before);
    }

private slots:
    void onlyTheOwnerMayReadAnyOfItsFiles() {
        const test::TemporaryStore t;
        t.say("private");
        test::must(t.store.backUp(t.folder.filePath(u"copy.db"_s)));
        const QFileInfoList files = QDir(t.folder.path()).entryInfoList(QDir::Files);
        QCOMPARE(files.size(), 4); // with the log and its index
        for (const QFileInfo &file : files)
            QVERIFY2(!(file.permissions() & (QFile::ReadGroup | QFile::ReadOther)), qPrintable(file.fileName()));
    }

    void aStoreThatIsMadeWritableAgainTakesItsLogAlong() {
        const test::TemporaryStore t;
        QVERIFY(QFile::setPermissions(t.file + u"-shm"_s, QFile::ReadOwner));
        test::must(Store::open(t.file));
        QVERIFY(QFile::permissions(t.file + u"-shm"_s).testFlag(QFile::WriteOwner));
    }

    void aNewerDamagedOrForeignFileIsLeftAlone() {
        const QTemporaryDir folder;
        const QString newer = folder.filePath(u"newer"_s);
        const QString damaged = folder.filePath(u"damaged"_s);
        const QString foreign = folder.filePath(u"foreign"_s);
        test::must(Store::open(newer));
        Database(newer).run("PRAGMA user_version = 99");
        verifyRefused(newer, u"newer Coppice"_s);

        test::must(Store::open(damaged));
        overwrite(damaged, 100, QByteArray(3000, 'x'));
        verifyRefused(damaged, u"damaged"_s);
        overwrite(damaged, 0, "a letter to the tax office");
        verifyRefused(damaged, u"damaged"_s);

        overwrite(foreign, 0, {});
        Database(foreign).run("CREATE TABLE recipes (name)");
        verifyRefused(foreign, u"not a store"_s);
    }

    void nothingIsWrittenOnceDamageHasBeenSeen() {
        const QTemporaryDir folder;
        const QString file = folder.filePath(u"store"_s);
        const SessionId session = test::must(test::must(Store::open(file)).sessions().create(u"/"_s));
        const auto page = Database(file).first("SELECT rootpage FROM sqlite_schema WHERE name = 'labels'");
        overwrite(file, (*page - 1) * 4096, QByteArray(4096, 'x'));

        const Store store = test::must(Store::open(file));
        QVERIFY(store.sessions().labels(session).error().message.contains(u"damaged"));
        const Result<void> renamed = store.sessions().setTitle(session, u"new"_s);
        QVERIFY(!renamed && renamed.error().message.contains(u"damaged"));
        QCOMPARE(test::must(store.sessions().find(session)).title, QString());
    }

    void aDamagedBodyIsNeverTakenForText() {
        const test::TemporaryStore t;
        t.say("pay 100");
        Database(t.file).run("UPDATE blobs SET zstd = ?", PackedBlob::of(R"({"type":"user"})").compressed);
        QCOMPARE(t.store.entries().load(t.session, {1}).error().code, ErrorCode::Storage);
    }

    void aMigrationBacksUpFirstAndIsAllOrNothing() {
        const test::TemporaryStore t;
        t.say("kept");
        Database database(t.file);
        const auto migrateWith = [&](const QList<const char *> &more) {
            return Database::guarded(t.file, [&] { migrate(database, migrations() + more); });
        };
        QVERIFY(!migrateWith({"CREATE TABLE extra (a)", "no SQL at all"}));
        QCOMPARE(database.first("PRAGMA user_version"), migrations().size());
        QVERIFY(migrateWith({"CREATE TABLE extra (a)"}));
        QCOMPARE(database.first("PRAGMA user_version"), migrations().size() + 1);

        const Store backup = test::must(Store::open(u"%1.v%2.backup"_s.arg(t.file).arg(migrations().size())));
        QCOMPARE(test::must(backup.entries().previews(t.session, {1})), QStringList{u"kept"_s});
    }

    void aBackupHoldsWhatWasCommittedAndReplacesNothing() {
        const test::TemporaryStore t;
        t.say("before");
        const QString copy = t.folder.filePath(u"copy.db"_s);
        const Store other = test::must(Store::open(t.file));
        test::must(t.store.atomically([&] {
            t.say("during");
            return other.backUp(copy);
        }));
        QCOMPARE(test::must(test::must(Store::open(copy)).entries().tree(t.session)).nodes().size(), 1);
        QVERIFY(!t.store.backUp(copy));
    }

    void aFailedTransactionKeepsNothing() {
        const test::TemporaryStore t;
        QVERIFY(!t.store.atomically([&] {
            t.say("gone");
            return t.store.sessions().setTitle(99, u"no such session"_s);
        }));
        QCOMPARE(test::must(t.store.sessions().find(t.session)).lastEntry, noEntry);
    }

    void aRepositoryAndItsWorktreesAreOneProject() {
        const QTemporaryDir folder;
        const QDir root(QDir(folder.path()).canonicalPath());
        for (const QString &path : {u"repo/.git/worktrees/fix"_s, u"repo/src"_s, u"fix/docs"_s, u"plain"_s})
            QVERIFY(root.mkpath(path));
        overwrite(root.filePath(u"fix/.git"_s), 0, "gitdir: " + root.filePath(u"repo/.git/worktrees/fix\n"_s).toUtf8());
        overwrite(root.filePath(u"repo/.git/worktrees/fix/commondir"_s), 0, "../..\n");
        QCOMPARE(projectOf(root.filePath(u"repo/src"_s)), root.filePath(u"repo"_s));
        QCOMPARE(projectOf(root.filePath(u"fix/docs"_s)), root.filePath(u"repo"_s));
        QCOMPARE(projectOf(root.filePath(u"plain/"_s)), root.filePath(u"plain"_s));
        QCOMPARE(projectOf(root.filePath(u"repo/.claude/worktrees/gone/src"_s)), root.filePath(u"repo"_s));
        QCOMPARE(projectOf(u"/gone/since"_s), u"/gone/since"_s);
    }
};

COPPICE_TEST(StoreFileTest)

} // namespace coppice

#include "store_file_test.moc"
