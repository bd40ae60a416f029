#include "rig/rig.h"
#include "support/test_registry.h"

#include <QFile>
#include <QTest>

#include <sqlite3.h>

#include <atomic>

#include <fcntl.h>
#include <unistd.h>

namespace coppice::test {

// While it lives, SQLite's system calls fail as those on a full or read-only disk do.
class FailingDisk {
public:
    FailingDisk() {
        refused = 0;
        readOnly.reset();
        failWrites(0, 0);
        for (const char *name : {"pwrite", "pwrite64"})
            replace(name, &FailingDisk::write);
        replace("open", &FailingDisk::open);
    }
    ~FailingDisk() { unixVfs()->xSetSystemCall(unixVfs(), nullptr, nullptr); }

    static void failWrites(int after, int count) {
        toPass = after;
        toFail = count;
    }

    static inline std::atomic<int> refused = 0;
    static inline std::optional<QByteArray> readOnly; // how the names of such files end

private:
    static sqlite3_vfs *unixVfs() { return sqlite3_vfs_find("unix"); }
    static void replace(const char *name, auto *call) {
        unixVfs()->xSetSystemCall(unixVfs(), name, reinterpret_cast<sqlite3_syscall_ptr>(call));
    }
    static ssize_t write(int file, const void *bytes, size_t count, off_t at) {
        if (toPass-- > 0 || toFail-- <= 0)
            return pwrite(file, bytes, count, at);
        ++refused;
        errno = ENOSPC;
        return -1;
    }
    static int open(const char *path, int flags, int mode) {
        if (!readOnly || !QByteArrayView(path).endsWith(*readOnly) || (flags & O_ACCMODE) == O_RDONLY)
            return ::open(path, flags, mode);
        errno = EACCES;
        return -1;
    }

    static inline std::atomic<int> toPass = 0;
    static inline std::atomic<int> toFail = 0;
};

class FailingDiskTest : public QObject {
    Q_OBJECT

    static constexpr int everyWrite = 1'000'000;

    static void beginAnotherSession(Rig &rig) {
        rig.engine->close(rig.session);
        rig.events.clear();
        rig.model.seen.clear();
        rig.session = must(rig.engine->create({.model = rig.model.server.model(), .folder = rig.folder.path()}));
        must(rig.engine->open(rig.session));
    }

    // All that was acknowledged is on the one path, and nothing else is.
    static void verifyOneChain(const Rig &rig) {
        QList<EntryId> acknowledged{1};
        for (const event::Appended &appended : rig.all<event::Appended>())
            acknowledged += appended.entry->id;
        const Store reopened = must(Store::open(rig.engine->home().storeFile()));
        const Tree tree = must(reopened.entries().tree(rig.session));
        QCOMPARE(tree.pathTo(rig.leaf()), acknowledged);
        QCOMPARE(tree.nodes().size(), acknowledged.size());
    }

private slots:
    void whicheverWriteOfATurnFailsTheUserIsToldAndNothingIsLost_data() {
        QTest::addColumn<int>("failures");
        QTest::newRow("one write fails") << 1;
        QTest::newRow("the disk stays full") << everyWrite;
    }
    void whicheverWriteOfATurnFailsTheUserIsToldAndNothingIsLost() {
        QFETCH(int, failures);
        const FailingDisk disk;
        Rig rig({});
        rig.writeFile(u"notes.txt"_s, "hazel");
        rig.model.onTurn = [](const Seen &request) {
            return request.lastText().contains(u"precious") ? calling(request, u"read"_s, R"({"path":"notes.txt"})")
                                                            : StrictModel::reply(request, {"Noted."});
        };
        int run = 0;
        // A page takes two writes, so this fails in every page of every transaction.
        for (int passed = failures == 1 ? 0 : 1; run == 0 || FailingDisk::refused > 0; passed += 2, ++run) {
            beginAnotherSession(rig);
            FailingDisk::refused = 0;
            FailingDisk::failWrites(passed, failures);
            rig.say("precious words");
            FailingDisk::failWrites(0, 0);

            const bool answered = rig.entries<AssistantMessage>().size() == 2;
            QVERIFY2(answered || rig.all<event::Failed>().value(0).error.message.contains(u"is full"),
                     qPrintable(rig.warnings()));
            QCOMPARE(rig.entries<UserMessage>().size() + rig.all<event::Returned>().size(), 1);
            rig.say("going on");
            QCOMPARE(plainTextOf(*rig.all<event::Appended>().last().entry), "Noted.");
            QCOMPARE(must(rig.engine->store().ledger().rows(rig.session)).size(), rig.model.seen.size());
            verifyOneChain(rig);
        }
        QVERIFY(run > 20);
        QCOMPARE(rig.model.refusals, QStringList());
        must(rig.engine->store().check());
    }

    void aCompactionThatMeetsAFullDiskIsWholeOrAbsent() {
        const FailingDisk disk;
        Rig rig({});
        int run = 0;
        for (int passed = 0; run == 0 || FailingDisk::refused > 0; passed += 3, ++run) {
            beginAnotherSession(rig);
            rig.chatUntil([&] { return rig.entries<UserMessage>().size() == 4; });
            FailingDisk::refused = 0;
            FailingDisk::failWrites(passed, everyWrite);
            rig.run(command::Compact{});
            FailingDisk::failWrites(0, 0);

            const bool compacted = !rig.compactions().isEmpty();
            QVERIFY2(compacted || rig.warnings().contains(u"is full"), qPrintable(rig.warnings()));
            rig.restart();
            rig.say("going on");
            QCOMPARE(rig.model.lastTurn().holds("THE-SUMMARY"), !rig.compactions().isEmpty());
            verifyOneChain(rig);
        }
        QVERIFY(run > 5);
        must(rig.engine->store().check());
    }

    void aReadOnlyStoreIsReadAndHandsTheMessageBack() {
        const FailingDisk disk;
        Rig rig({});
        rig.say("before");
        rig.engine.reset();
        FailingDisk::readOnly = "";
        QVERIFY(Engine::start(Home::in(rig.home.path())).error().message.contains(u"Cannot write to"));

        FailingDisk::readOnly = ".db";
        rig.restart();
        QCOMPARE(rig.all<event::Opened>().last().info.title, u"before"_s);
        rig.say("precious words");
        QCOMPARE(textOf(rig.all<event::Returned>().value(0).blocks), "precious words");
        QVERIFY2(rig.warnings().contains(u"Cannot write to"), qPrintable(rig.warnings()));
        QCOMPARE(rig.model.seen.size(), 1);

        FailingDisk::readOnly.reset();
        rig.restart();
        rig.say("after");
        verifyOneChain(rig);
    }
};

COPPICE_TEST(FailingDiskTest)

} // namespace coppice::test

#include "failing_disk_test.moc"
