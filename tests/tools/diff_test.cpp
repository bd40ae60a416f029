#include "support/test_registry.h"
#include "tools/files/diff.h"

#include <QTest>

#include <rapidcheck.h>

namespace coppice::test {

class DiffTest : public QObject {
    Q_OBJECT

    // Few different lines, so that they repeat.
    static Utf8 linesFrom(const std::vector<uchar> &choices) {
        Utf8 text;
        for (const uchar choice : choices)
            text += QByteArray::number(choice % 4) + '\n';
        return text;
    }

private slots:
    void aChangeOnOneSideComesThroughAMergeWhole() {
        QVERIFY(rc::check([](const std::vector<uchar> &before, const std::vector<uchar> &after) {
            RC_ASSERT(mergedLines(linesFrom(before), linesFrom(after), linesFrom(before)) == linesFrom(after));
        }));
    }

    void aDiffHoldsOnlyWhatChanged() {
        QCOMPARE(unifiedDiff("f", "a\nb\nc\n1\n2\n3\n4\n5\n6\n7\nd\n", "x\ny\nb\nc\n1\n2\n3\n4\n5\n6\n7\n"),
                 "--- a/f\n+++ b/f\n@@ -1,4 +1,5 @@\n-a\n+x\n+y\n b\n c\n 1\n@@ -8,4 +9,3 @@\n 5\n 6\n 7\n-d\n");
    }
};

COPPICE_TEST(DiffTest)

} // namespace coppice::test

#include "diff_test.moc"
