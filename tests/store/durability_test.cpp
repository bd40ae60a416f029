#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QRandomGenerator>
#include <QScopeGuard>
#include <QTest>
#include <QThread>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace coppice {

class DurabilityTest : public QObject {
    Q_OBJECT

    static Entry numbered(EntryId id) {
        QRandomGenerator random(id);
        Utf8 text = "entry" + QByteArray::number(id);
        for (int words = random.bounded(3000); words > 0; --words)
            text += ' ' + QByteArray::number(random.generate(), 36);
        return {id, id - 1, id, UserMessage{{Text{text}}}};
    }

    // Appends in a process of its own, and writes the id of each entry that was acknowledged to `pipe`.
    static pid_t startWriter(const QString &file, SessionId session, int pipe, qint64 count) {
        const pid_t child = fork();
        if (child != 0)
            return child;
        const Store store = test::must(Store::open(file));
        session = session != 0 ? session : test::must(store.sessions().create(QString()));
        for (EntryId id = test::must(store.sessions().find(session)).lastEntry + 1; count-- > 0; ++id) {
            test::must(store.entries().append(session, numbered(id)));
            if (pipe >= 0 && write(pipe, &id, sizeof id) != sizeof id)
                _exit(1);
        }
        _exit(0);
    }

    static void verifyChain(const Store &store, SessionId session, EntryId acknowledged) {
        const EntryId leaf = test::must(store.sessions().find(session)).leaf;
        QVERIFY(leaf >= acknowledged);
        QCOMPARE(test::must(store.entries().tree(session)).pathTo(leaf).size(), leaf);
        QVERIFY(*test::must(store.entries().load(session, {acknowledged})).first() == numbered(acknowledged));
        QCOMPARE(test::must(store.search().find({u"\"entry%1\""_s.arg(acknowledged), session})).size(), 1);
    }

private slots:
    void whatWasAcknowledgedSurvivesAKill() {
        const QTemporaryDir folder;
        const QString file = folder.filePath(u"coppice.db"_s);
        const SessionId session = test::must(test::must(Store::open(file)).sessions().create(QString()));
        QRandomGenerator random(7);
        const int kills = std::max(15, qEnvironmentVariableIntValue("COPPICE_TEST_KILLS"));
        for (int round = 0; round < kills; ++round) {
            std::array<int, 2> ends{};
            QCOMPARE(pipe(ends.data()), 0);
            const pid_t writer = startWriter(file, session, ends[1], 1'000'000);
            close(ends[1]);
            EntryId acknowledged = 0;
            QCOMPARE(read(ends[0], &acknowledged, sizeof acknowledged), sizeof acknowledged);
            QThread::usleep(random.bounded(15'000));
            kill(writer, SIGKILL);
            waitpid(writer, nullptr, 0);
            while (read(ends[0], &acknowledged, sizeof acknowledged) > 0) {
            }
            close(ends[0]);
            verifyChain(test::must(Store::open(file)), session, acknowledged);
        }
        test::must(test::must(Store::open(file)).check());
    }

    void processesCreateAndShareOneFile() {
        const QTemporaryDir folder;
        const QString file = folder.filePath(u"new/coppice.db"_s);
        const std::array writers{startWriter(file, 0, -1, 20), startWriter(file, 0, -1, 20),
                                 startWriter(file, 0, -1, 20)};
        for (const pid_t writer : writers) {
            int status = -1;
            waitpid(writer, &status, 0);
            QCOMPARE(status, 0);
        }
        const Store store = test::must(Store::open(file));
        for (const SessionId session : {1, 2, 3})
            verifyChain(store, session, 20);
    }

    void aWriteThatFindsNoRoomFailsWholeAndTheChainGoesOn() {
        const test::TemporaryStore t;
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto usualHandler = std::signal(SIGXFSZ, SIG_IGN);
        const auto restore = qScopeGuard([&] { std::signal(SIGXFSZ, usualHandler); });

        int failures = 0;
        for (EntryId id = 1; id <= 3; ++id) {
            for (rlim_t room = QFileInfo(t.file + u"-wal"_s).size();; room += 4096) {
                const rlimit tight{room, usual.rlim_max};
                setrlimit(RLIMIT_FSIZE, &tight);
                const Result<void> appended = t.store.entries().append(t.session, numbered(id));
                setrlimit(RLIMIT_FSIZE, &usual);
                if (appended)
                    break;
                ++failures;
                QCOMPARE(appended.error().code, ErrorCode::Storage);
                QVERIFY(appended.error().message.contains(t.file));
                QCOMPARE(test::must(t.store.sessions().find(t.session)).lastEntry, id - 1);
            }
        }
        QVERIFY(failures > 10);
        verifyChain(test::must(Store::open(t.file)), t.session, 3);
        test::must(t.store.check());
    }
};

COPPICE_TEST(DurabilityTest)

} // namespace coppice

#include "durability_test.moc"
