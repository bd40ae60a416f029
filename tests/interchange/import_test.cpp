#include "interchange/logs/line_reader.h"
#include "log_fixture.h"
#include "support/test_registry.h"

#include <QRandomGenerator>

namespace coppice::test {

class ImportTest : public QObject {
    Q_OBJECT

    static Lines chat(int turns) {
        ClaudeLines c;
        Lines lines;
        for (int turn = 1; turn <= turns; ++turn) {
            const QString n = QString::number(turn);
            lines += c.user('u' + n, turn == 1 ? QString() : u"a%1"_s.arg(turn - 1), 'q' + n);
            lines += c.reply('a' + n, 'u' + n, 'm' + n, c.text('a' + n));
        }
        return lines;
    }

    // A reply on four lines, whose first call is answered before its last is written.
    static Lines slowReply() {
        ClaudeLines c;
        return {c.user("u", "", "q"),
                c.reply("a1", "u", "m", c.text("looking")),
                c.reply("a2", "a1", "m", c.call("c1", "Read")),
                c.result("r1", "a2", "c1", "one"),
                c.reply("a3", "r1", "m", c.call("c2", "Read")),
                c.reply("a4", "a3", "m", c.call("c3", "Read")),
                c.result("r2", "a3", "c2", "two"),
                c.user("n", "r2", "note", "'isMeta':true,"),
                c.result("r3", "a4", "c3", "three"),
                c.reply("b", "r3", "n", c.text("done"))};
    }

private slots:
    void theWayAFileIsSavedChangesNothing_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("no last newline") << chat(2).join('\n');
        QTest::newRow("CRLF") << chat(2).join("\r\n") + "\r\n";
        QTest::newRow("CR") << chat(2).join('\r');
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + chat(2).join('\n');
        QTest::newRow("blank lines") << "\n \n" + chat(2).join("\n\t\n\n") + "\n\n";
    }
    void theWayAFileIsSavedChangesNothing() {
        QFETCH(QByteArray, bytes);
        const LogFixture f;
        const ImportSummary summary = f.import(f.writeBytes(u"log"_s, bytes));
        QVERIFY(summary.problems.isEmpty());
        QCOMPARE(f.shape(1), "q1 > a1 > q2 > a2");
        QCOMPARE(summary.requests, 2);
    }

    void troubleIsNamedAndNeverStopsTheRest() {
        const LogFixture f;
        ClaudeLines c;
        f.writeBytes(u"a.jsonl"_s,
                     Lines{c.user("u", "", "one"), "not JSON", c.line("hologram", "h", "u", "'x':1"),
                           c.user("v", "h", "two"), c.user("w", "gone", "three"), c.user("x", "y", "four"),
                           c.user("y", "x", "five"), c.user("z", "y", "half written").left(40)}
                         .join("\r\n"));
        f.write(u"b.jsonl"_s, {"a,b,c", jsonLine(u"{'level':'info'}"_s)});
        f.writeBytes(u"empty.jsonl"_s, {});
        const ImportSummary summary = f.import();
        QCOMPARE(f.shape(1), "one > two > three > four > five");
        QStringList said;
        for (const logs::Problem &problem : summary.problems)
            said += problem.toString().section(u'/', -1);
        QCOMPARE(
            said,
            (QStringList{
                "a.jsonl:2: Skipped a line that is not a whole JSON object. (2 times)",
                "a.jsonl:3: Skipped an entry of the unknown type \"hologram\".",
                "a.jsonl:5: An entry's parent is missing; it now follows the entry before it.",
                "a.jsonl:6: An entry descends from itself; it now follows the entry before it.",
                "b.jsonl: Skipped: it is not a UTF-8 log of pi, Claude Code, Codex or Coppice, with one JSON object a line."}));
    }

    void textThatJavaScriptCutInHalfIsKept() {
        const LogFixture f;
        const SessionId session = f.importOne({ClaudeLines().user("u", "", R"(cut \ud83d, \\ud83d and \ud83d\ude00)",
                                                                  "'n':123456789012345678901234567890,")});
        QCOMPARE(f.shape(session), u"cut \uFFFD, \\ud83d and 😀"_s);
    }

    void aLinePastTheLimitIsPassedOver() {
        const LogFixture f;
        const QString path = f.write(u"log"_s, {"first", QByteArray(1'000'000, 'x'), QByteArray(200'000, 'y'), "last"});
        logs::LineReader reader = must(logs::LineReader::open(path, 200'000));
        QCOMPARE(reader.next()->text, "first");
        QVERIFY(reader.next()->tooLong);
        QCOMPARE(reader.next()->text.size(), 200'000);
        const logs::LineSpan last = reader.next()->span;
        QVERIFY(!reader.next());
        QCOMPARE(last.number, 4);
        QCOMPARE(reader.reread(last), "last");
    }

    void aLogThatGrowsByteByByteEndsAsIfImportedOnce() {
        const QByteArray whole = chat(4).join('\n') + '\n';
        const LogFixture f;
        QRandomGenerator random(7);
        for (qsizetype size = 0; size < whole.size(); size += random.bounded(1, 150))
            f.import(f.writeBytes(u"log.jsonl"_s, whole.left(size)));
        f.import(f.writeBytes(u"log.jsonl"_s, whole));
        QCOMPARE(must(f.store.sessions().list()).size(), 1);
        QCOMPARE(f.shape(1), "q1 > a1 > q2 > a2 > q3 > a3 > q4 > a4");
        QCOMPARE(f.info(1).leaf, 9);
        QCOMPARE(f.stored().requests, 4);
    }

    void aReplyThatWasImportedHalfWrittenLeavesNoBranch() {
        const Lines lines = slowReply();
        const LogFixture once;
        once.importOne(lines);
        const LogFixture f;
        for (qsizetype count = 1; count <= lines.size(); ++count) {
            f.importOne(lines.first(count));
            QVERIFY2(!f.shape(1).contains(u'|'), qPrintable(f.shape(1)));
        }
        QCOMPARE(f.shape(1), once.shape(1));
        const Tree tree = must(f.store.entries().tree(1));
        QCOMPARE(f.info(1).leaf, tree.nodes().last().id);
        const QList<LedgerRow> rows = must(f.store.ledger().rows(1));
        QCOMPARE(rows.size(), 2);
        QVERIFY(std::ranges::all_of(rows, [&](const LedgerRow &row) { return tree.find(row.produced) != nullptr; }));
    }

    void aHalfWrittenReplyStaysIfTheUserHasMadeUseOfIt() {
        const LogFixture wentOn;
        const LogFixture labelled;
        for (const LogFixture *f : {&wentOn, &labelled})
            f->importOne(slowReply().first(2));
        must(wentOn.store.entries().append(1, Entry{4, 3, 1, UserMessage{{Text{"mine"}}}}));
        must(labelled.store.sessions().setLabel(1, 3, u"keep"_s));
        for (const LogFixture *f : {&wentOn, &labelled})
            f->importOne(slowReply());
        QVERIFY(wentOn.shape(1).startsWith(u"q > (looking > mine | "));
        QVERIFY(labelled.shape(1).startsWith(u"q > (looking | "));
    }

    void anOlderCopyOfALogTakesNothingAway() {
        for (qsizetype count = 1; count < slowReply().size(); ++count) {
            const LogFixture f;
            f.importOne(slowReply());
            const QList<Node> nodes = must(f.store.entries().tree(1)).nodes();
            const EntryId leaf = f.info(1).leaf;
            f.import(f.write(u"older.jsonl"_s, slowReply().first(count)));
            QVERIFY(must(f.store.entries().tree(1)).nodes().mid(0, nodes.size()) == nodes);
            QCOMPARE(f.info(1).leaf, leaf);
        }
    }

    void theSummarySaysWhatTheNewSessionsCostAndWasted() {
        const LogFixture f;
        ClaudeLines c;
        const QString cold = u"'cache_creation_input_tokens':1000000"_s;
        f.write(u"log.jsonl"_s, {c.user("u", "", "one"), c.reply("a", "u", "m", c.text("yes"), cold),
                                 c.user("v", "a", "two"), c.reply("b", "v", "n", c.text("no"), cold)});
        const auto prices = [](const QString &, const QString &) {
            return std::optional(Prices{.rates = {.input = 1, .cacheRead = 0.25, .cacheWrite = 1}});
        };
        QCOMPARE(must(importLogs(f.store, {{f.logs.path()}, prices})).toString(),
                 "Imported 1 new session, with 5 entries and 2 requests. At API prices they cost $2.00, and "
                 "cache breaks wasted $0.75.");
    }

    void anUnchangedFileIsNotReadAndACopyAddsNothing() {
        const LogFixture f;
        f.write(u"a.jsonl"_s, chat(2));
        f.write(u"copy/a.jsonl"_s, chat(2));
        QCOMPARE(f.import().newSessions.size(), 1);
        QCOMPARE(f.import().unchangedFiles, 2);
        QCOMPARE(f.stored().requests, 2);
    }

    void theSourceIsUntouchedAndNotNeededAfterwards() {
        const LogFixture f;
        QFile source(f.write(u"a.jsonl"_s, chat(1)));
        const QDateTime modified = QFileInfo(source).lastModified();
        f.import();
        QVERIFY(source.open(QIODevice::ReadOnly));
        QCOMPARE(source.readAll(), chat(1).join('\n') + '\n');
        QCOMPARE(QFileInfo(source).lastModified(), modified);
        QVERIFY(source.remove());
        f.import();
        QCOMPARE(f.shape(1), "q1 > a1");
        QCOMPARE(must(f.store.search().find({u"a1"_s})).size(), 1);
    }

    void whatTheUserDidSinceIsLeftAlone() {
        const LogFixture f;
        const SessionId session = f.importOne(chat(1));
        must(f.store.entries().append(session, Entry{4, 3, 1, UserMessage{{Text{"mine"}}}}));
        must(f.store.sessions().setTitle(session, u"Renamed"_s));
        f.write(u"log.jsonl"_s, chat(2));
        QCOMPARE(f.import().grownSessions, QList{session});
        QCOMPARE(f.shape(session), "q1 > a1 > (mine | q2 > a2)");
        QCOMPARE(f.info(session).leaf, 4);
        QCOMPARE(f.info(session).title, "Renamed");

        must(f.store.trash().deleteBranch(session, 5));
        f.write(u"log.jsonl"_s, chat(3));
        f.import();
        QCOMPARE(f.shape(session), "q1 > a1 > mine");
        QCOMPARE(f.stored().requests, 3);
    }

    void aDeletedSessionComesBackOnlyIfItsFileIsNamed() {
        const LogFixture f;
        must(f.store.trash().deleteSession(f.importOne(chat(1))));
        const QString path = f.write(u"log.jsonl"_s, chat(2));
        QCOMPARE(f.import().deletedSessions, 1);
        QVERIFY(must(f.store.sessions().list()).isEmpty());
        QCOMPARE(f.shape(f.import(path).newSessions.value(0)), "q1 > a1 > q2 > a2");
        QCOMPARE(f.stored().requests, 2);
    }

    void aStoppedImportIsTakenUpWhereverItStopped() {
        ClaudeLines c;
        Lines lines{c.user("0", "", "q")};
        QString words;
        for (int word = 0; word < 90'000; ++word) // so that the file takes several transactions
            words += u"word%1 "_s.arg(word);
        for (int turn = 1; turn <= 12; ++turn)
            lines += c.reply(QString::number(turn), QString::number(turn - 1), QString::number(turn), c.text(words));
        for (int stopAt = 0;; ++stopAt) {
            const LogFixture f;
            f.write(u"log.jsonl"_s, lines);
            std::atomic<int> asked = 0;
            if (!must(importLogs(f.store, {{f.logs.path()}, flatPrices, [&] { return asked++ >= stopAt; }}))
                     .cancelled) {
                QVERIFY(stopAt > 3);
                break;
            }
            f.import();
            QCOMPARE(must(f.store.entries().tree(1)).nodes().size(), 14);
            QCOMPARE(f.info(1).leaf, 14);
            QCOMPARE(f.stored().requests, 12);
        }
    }

    void anyTangleOfLinksBecomesATreeWithEveryPrompt() {
        QRandomGenerator random(11);
        const LogFixture f;
        for (int round = 0; round < 40; ++round) {
            ClaudeLines c{.session = QString::number(round)};
            Lines lines;
            for (int index = 0; index < 12; ++index)
                lines += c.user(QString::number(index), QString::number(random.bounded(14)), "q");
            QCOMPARE(must(f.store.entries().tree(f.importOne(lines))).nodes().size(), 13);
        }
    }
};

COPPICE_TEST(ImportTest)

} // namespace coppice::test

#include "import_test.moc"
