#include "store/deferred_sync.h"
#include "support/temporary_store.h"
#include "support/test_registry.h"

#include <QFileInfo>
#include <QTest>

namespace coppice::test {

class DeferredSyncTest : public QObject {
    Q_OBJECT

private slots:
    void theLogOfAWriterThatNeverPausesStaysShort() {
        const TemporaryStore t;
        constexpr qsizetype megabyte = 1'000'000;
        const DeferredSync deferred(t.store, nullptr, 1000);
        for (int number = 0; number < 20; ++number) {
            must(t.store.facts().put(QString::number(number), QByteArray(megabyte, 'x')));
            QVERIFY(QFileInfo(t.file + u"-wal"_s).size() < 10 * megabyte);
        }
        QCOMPARE(must(must(Store::open(t.file)).facts().get(u"19"_s)).size(), megabyte);
    }
};

COPPICE_TEST(DeferredSyncTest)

} // namespace coppice::test

#include "deferred_sync_test.moc"
