#include "providers/queue/cache_profile.h"
#include "support/test_registry.h"

#include <QTest>

namespace coppice::test {

class CacheProfileTest : public QObject {
    Q_OBJECT

    static Speeds speedsAfterWritingFor(int milliseconds) {
        const std::chrono::milliseconds reading{2000};
        CacheProfile profile;
        profile.observeSpeeds(
            {.usage = Usage{.uncachedInput = 4000, .output = 500},
             .timings = {.firstToken = reading, .total = reading + std::chrono::milliseconds(milliseconds)}},
            0);
        return profile.speeds();
    }

private slots:
    void aReplyThatArrivesAtOnceTeachesNoWritingSpeed() {
        QCOMPARE(speedsAfterWritingFor(10'000).decode, 50.0);
        QCOMPARE(speedsAfterWritingFor(49).decode, 0.0);
        QCOMPARE(speedsAfterWritingFor(49).prefill, 2000.0);
    }
};

COPPICE_TEST(CacheProfileTest)

} // namespace coppice::test

#include "cache_profile_test.moc"
