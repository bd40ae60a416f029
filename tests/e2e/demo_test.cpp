#include "support/cli.h"
#include "support/test_registry.h"

#include <QTemporaryDir>
#include <QTest>

using namespace Qt::StringLiterals;

namespace coppice::test {

class DemoTest : public QObject {
    Q_OBJECT

    struct Play {
        int status = -1;
        QString out;
        QByteArray err;
        QStringList leftBehind;
    };

    static Play play(const QStringList &options) {
        const QTemporaryDir scratch;
        QProcessEnvironment environment = bareEnvironment();
        environment.insert(u"QT_QPA_PLATFORM"_s, u"offscreen"_s);
        environment.insert(u"XDG_RUNTIME_DIR"_s, scratch.path());
        environment.insert(u"TMPDIR"_s, scratch.path());
        environment.insert(u"COPPICE_HOME"_s, scratch.filePath(u"own"_s));
        QProcess demo;
        demo.setProcessEnvironment(environment);
        demo.start(QStringLiteral(COPPICE_BIN_DIR "/coppice-demo"), options + QStringList{u"--hurry"_s});
        const bool ended = demo.waitForFinished(300'000) && demo.exitStatus() == QProcess::NormalExit;
        return {ended ? demo.exitCode() : -1, QString::fromUtf8(demo.readAllStandardOutput()),
                demo.readAllStandardError(), QDir(scratch.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot)};
    }

private slots:
    void inTheTerminalItShowsEachFeatureInTurnAndKeepsNothing() {
        const Play terminal = play({u"--terminal"_s});
        QVERIFY2(terminal.status == 0, terminal.err);
        qsizetype at = 0;
        for (const char *sign : {"scripted model", "spilled: the store keeps", "◆ pruned", "context: summarising",
                                 "context: warming", "context: ready", "◆ compacted", "that turn waited", "new branch",
                                 "△ cache break", "== Costs ==", "Summar"}) {
            at = terminal.out.indexOf(QString::fromUtf8(sign), at, Qt::CaseInsensitive);
            QVERIFY2(at >= 0, sign + (" is missing from\n" + terminal.out.toUtf8()));
        }
        QVERIFY2(terminal.out.count(u'△') == 1 && !terminal.out.contains(u'✗'), qUtf8Printable(terminal.out));
        QCOMPARE(terminal.err, "");
        QCOMPARE(terminal.leftBehind, QStringList());
    }

    void inTheWindowItPlaysToItsEndWithNoComplaint() {
        const Play window = play({});
        // Qt 6.4 says this by itself when animations start and stop between two frames.
        QCOMPARE(QByteArray(window.err).replace("QUnifiedTimer::stopAnimationDriver: driver is not running\n", ""), "");
        QCOMPARE(window.status, 0);
        QCOMPARE(window.leftBehind, QStringList());
    }
};

COPPICE_TEST(DemoTest)

} // namespace coppice::test

#include "demo_test.moc"
