#include "interchange/import/shared_store.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QTest>

#include <thread>

namespace coppice::test {

class SharedStoreTest : public QObject {
    Q_OBJECT

private slots:
    void aWriteThatFailsLeavesNothingAndSparesTheOthers() {
        const TemporaryStore t;
        const Store reader = must(Store::open(t.file));
        SharedStore shared(t.store, reader);
        constexpr int workers = 8;
        constexpr int writesEach = 30;
        std::atomic<int> wrongOutcomes = 0;
        const auto work = [&] {
            for (int number = 0; number < writesEach; ++number) {
                const bool fails = number % 3 == 0;
                const Entry entry{1, noEntry, 1, UserMessage{{Text{fails ? "undone" : "kept"}}}};
                const Result<void> outcome = shared.write(100, [&](const Store &store) {
                    must(store.entries().append(must(store.sessions().create(QString())), entry));
                    return fails ? failure(ErrorCode::Locked) : Result<void>();
                });
                wrongOutcomes += outcome.has_value() == fails;
            }
        };
        std::vector<std::jthread> threads(workers);
        std::ranges::generate(threads, [&] { return std::jthread(work); });
        threads.clear();

        constexpr int kept = workers * writesEach * 2 / 3;
        QCOMPARE(wrongOutcomes.load(), 0);
        QCOMPARE(must(reader.sessions().list()).size(), 1 + kept);
        QCOMPARE(must(reader.search().find({u"kept"_s, 0, 1000})).size(), kept);
        QCOMPARE(must(reader.search().find({u"undone"_s})).size(), 0);
    }

    void transactionsShrinkOnceAnotherWriterHasWaited() {
        const TemporaryStore t;
        const Store reader = must(Store::open(t.file));
        SharedStore shared(t.store, reader);
        const auto write = [&] {
            must(shared.write(1, [](const Store &store) { return store.facts().put(u"name"_s, "value"); }));
            return shared.enoughBytes();
        };
        const qsizetype alone = write();
        WaitingWriters other(t.file);
        other.join();
        QCOMPARE(write(), alone / 2);
    }

    void aWriterThatHasToWaitSaysSoUntilItIsDone() {
        const TemporaryStore t;
        const Store other = must(Store::open(t.file));
        const WaitingWriters writers(t.file);
        QVERIFY(!writers.anyOther());
        std::jthread waiter;
        bool wasSeen = false;
        must(t.store.atomically([&] {
            waiter = std::jthread([&] { must(other.facts().put(u"name"_s, "value")); });
            wasSeen = QTest::qWaitFor([&] { return writers.anyOther(); }, 20'000);
            return Result<void>();
        }));
        waiter.join();
        QVERIFY(wasSeen);
        QVERIFY(!writers.anyOther());
    }
};

COPPICE_TEST(SharedStoreTest)

} // namespace coppice::test

#include "shared_store_test.moc"
