#include "session_window.h"
#include "support/test_registry.h"
#include "ui/transcript/entry_words.h"

#include <QAbstractItemModelTester>
#include <QBuffer>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>

namespace coppice::test {
namespace {

QString copiedText() {
    return QGuiApplication::clipboard()->text();
}

Image greenPicture(QSize size) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::darkGreen);
    QBuffer file;
    image.save(&file, "png");
    return {u"image/png"_s, file.data()};
}

int pixelsOfColour(const SessionWindow &ui, const QQuickItem *item, QColor colour) {
    const QImage drawn = ui.window().grabWindow().copy(item->mapRectToScene(item->boundingRect()).toRect());
    int count = 0;
    for (int y = 0; y < drawn.height(); ++y)
        for (int x = 0; x < drawn.width(); ++x) {
            const QColor pixel = drawn.pixelColor(x, y);
            count += qAbs(pixel.red() - colour.red()) + qAbs(pixel.green() - colour.green()) +
                         qAbs(pixel.blue() - colour.blue()) <
                     60;
        }
    return count;
}

// Items on show that would read their text as markup.
QStringList markupReaders(const SessionWindow &ui) {
    QStringList readers;
    for (const QQuickItem *item : SessionWindow::itemsIn(ui.window().contentItem()))
        if (const QVariant format = item->property("textFormat"); format.isValid() && format.toInt() != Qt::PlainText)
            readers += item->property("text").toString();
    return readers;
}

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

public slots:
    void noteOpened(const QUrl &url) { m_opened += url; }

private slots:
    void drawsMarkdownAndCopiesColouredCode() {
        SessionWindow ui;
        ui.draft.ask("Show me **everything**");
        ui.draft.reply("## Plan\n\nUse a `std::vector<int>` where $a_1 * b_2 * c$ holds, and ~~not~~ *this*.\n\n"
                       "1. First\n   - nested\n2. Second\n\n> Quoted\n\n| Step | Cost |\n|---|--:|\n| lex | 12 |\n\n"
                       "$$\\sum_{i=1}^n x_i \\\\ y$$\n\n```cpp\nconstexpr int size = 42; // why\nreturn size;\n```");
        ui.show();
        QCOMPARE(ui.block(u"Show me"_s)->text(), u"Show me **everything**"_s);
        QCOMPARE(ui.block(u"Use a"_s)->text(), u"Use a std::vector<int> where $a_1 * b_2 * c$ holds, and not this."_s);
        QCOMPARE(ui.block(u"\\sum"_s)->text(), u"$$\\sum_{i=1}^n x_i \\\\ y$$"_s);
        QVERIFY(ui.treeLines().last().startsWith(u"Plan · Use a std::vector<int> where $a_1 * b_2 * c$ holds"));
        QCOMPARE(ui.block(u"lex"_s)->block().kind, TextBlock::Kind::Table);

        BlockView *code = ui.block(u"constexpr"_s);
        ui.waitUntil([&] { return pixelsOfColour(ui, code, code->textStyle()->accent) > 10; });
        ui.screenshot(u"markdown"_s);
        ui.click(code->findChild<QQuickItem *>(u"copyCode"_s));
        QCOMPARE(copiedText(), u"constexpr int size = 42; // why\nreturn size;"_s);
    }

    void reasoningAndToolCallsOpenFromOneLine() {
        SessionWindow ui;
        ui.draft.ask("Fix the lexer");
        ui.draft.add(AssistantMessage{{Reasoning{"Ponder first.\n\nThen act."}, Text{"I will look."}}});
        ui.draft.call(R"({"command":"ctest"})",
                      {.tool = u"bash"_s, .blocks = {Text{"3 tests failed"}}, .outcome = Outcome::Failed});
        ui.draft.call(R"({"path":"lexer.cpp"})",
                      {.tool = u"edit"_s,
                       .blocks = {Text{"Edited."}},
                       .diff = "--- a/lexer.cpp\n+++ b/lexer.cpp\n@@ -1,2 +1,2 @@\n // kept\n-int size = 1;\n"
                               "+int size = 4096;\n"});
        ui.draft.reply("Done.");
        ui.show();
        QVERIFY(!ui.findBlock(u"Then act."_s) && !ui.findBlock(u"3 tests"_s) && !ui.findBlock(u"4096"_s));
        QCOMPARE(ui.fold(u"ctest"_s)->property("badge"), u"failed"_s);
        QCOMPARE(ui.fold(u"lexer.cpp"_s)->property("badge"), u"+1 −1"_s);

        for (const QString &line : {u"Thought"_s, u"ctest"_s, u"lexer.cpp"_s})
            ui.click(ui.fold(line));
        ui.block(u"Then act."_s);
        ui.block(u"3 tests failed"_s);
        const BlockView *diff = ui.block(u"+int size = 4096;"_s);
        QVERIFY(pixelsOfColour(ui, diff, diff->textStyle()->success) > 10);
        QVERIFY(pixelsOfColour(ui, diff, diff->textStyle()->danger) > 10);
        ui.screenshot(u"folds"_s);

        QTest::mouseClick(&ui.window(), Qt::LeftButton, {}, ui.pointOf(u"I will look."_s));
        ui.press(u"Down"_s);
        ui.press(u"Down"_s);
        ui.press(u"Return"_s);
        QVERIFY(!ui.findBlock(u"3 tests failed"_s));
    }

    void aThoughtOpenedWhileItStreamsStaysOpen() {
        SessionWindow ui;
        ui.model.onTurn = [](const Seen &request) {
            return StrictModel::reply(request, {.text = "Hazel.", .reasoning = "EARLY " + prose(200) + "LATE"})
                .heldAt(5);
        };
        ui.show();
        ui.send(u"Which tree?"_s);
        ui.click(ui.fold(u"Thinking"_s));
        QVERIFY(!ui.block(u"EARLY"_s)->text().contains(u"LATE"));
        ui.waitUntil([&] { return ui.model.server.heldCount() == 1; });
        ui.model.server.release();
        ui.fold(u"Thought"_s);
        QVERIFY(ui.block(u"Hazel."_s) && ui.findBlock(u"LATE"_s));
    }

    void aRunningCommandShowsItsLastLines() {
        SessionWindow ui({.settings = {{u"approve"_s, u"all"_s}}});
        ui.model.onTurn = [](const Seen &request) {
            const ToolCall call{u"call"_s, u"bash"_s, R"({"command":"seq 1001 1100; sleep 60"})"};
            return StrictModel::reply(request, {.calls = {call}});
        };
        ui.send(u"Count"_s);
        QVERIFY(ui.block(u"1100"_s)->text().startsWith(u"1093\n"));
        ui.click(u"stop"_s);
        ui.waitUntil([&] { return ui.fold(u"seq"_s)->property("badge") == u"stopped"_s; });
    }

    void aCallsLineSaysWhatMatters_data() {
        QTest::addColumn<QByteArray>("arguments");
        QTest::addColumn<QString>("line");
        QTest::newRow("a path") << QByteArray(R"({"limit":5,"path":"a.txt"})") << u"a.txt"_s;
        QTest::newRow("a shell") << QByteArray(R"({"command":["zsh","-lc","git log"]})") << u"git log"_s;
        QTest::newRow("a program") << QByteArray(R"({"command":["git","log"]})") << u"git log"_s;
        QTest::newRow("other JSON") << QByteArray(R"({"plan":[{"step":"Merge"},{"step":2}]})") << u"Merge · 2"_s;
        QTest::newRow("no JSON") << QByteArray("{oops") << u"{oops"_s;
    }

    void aCallsLineSaysWhatMatters() {
        QFETCH(QByteArray, arguments);
        QTEST(mainArgumentOf({.arguments = arguments}), "line");
    }

    void aPictureShowsAndGrowsOnAClick() {
        SessionWindow ui;
        ui.draft.add(UserMessage{{Text{"What is this?"}, greenPicture({600, 400}),
                                  Image{u"image/svg+xml"_s, "<svg xmlns='http://www.w3.org/2000/svg'/>"}}});
        ui.draft.reply("A lawn.");
        ui.show();
        ui.waitForText(u"cannot be shown"_s);
        QQuickItem *picture = ui.item(u"Image, 600 by 400"_s);
        QCOMPARE(picture->size(), QSizeF(300, 200));
        ui.waitUntil([&] { return pixelsOfColour(ui, picture, Qt::darkGreen) > 299 * 199; });
        ui.screenshot(u"picture"_s);
        ui.click(picture);
        QCOMPARE(ui.item(u"Image, 600 by 400"_s)->size(), QSizeF(600, 400));
    }

    void whatTheModelNoLongerSeesStaysReadableAndIsMarked() {
        SessionWindow ui;
        ui.draft.chat(1);
        const EntryId kept = ui.draft.ask("Run it");
        const EntryId read = ui.draft.call(R"({"path":"old.txt"})", {.tool = u"read"_s, .blocks = {Text{"OLD TEXT"}}});
        ui.draft.spill("make", Utf8("line\n").repeated(20'000) + "MIDDLE\n" + Utf8("line\n").repeated(20'000) + "END");
        const EntryId beforeRewrites = ui.draft.reply("It ran.");
        ui.draft.prune(read);
        ui.draft.compact("## Goal\nTHE-GOAL", kept);
        ui.show();
        ui.waitForText(u"summarised"_s);
        QVERIFY(ui.block(u"Answer 1"_s)->property("muted").toBool());
        QVERIFY(!ui.block(u"It ran."_s)->property("muted").toBool());
        QCOMPARE(ui.fold(u"old.txt"_s)->property("badge"), u"pruned · 8 B"_s);
        QCOMPARE(ui.fold(u"make"_s)->property("badge"), u"spilled · 200 kB"_s);
        ui.click(ui.fold(u"old.txt"_s));
        QVERIFY(ui.block(u"OLD TEXT"_s)->property("muted").toBool());
        ui.click(ui.fold(u"Compacted 94k to 23k"_s));
        ui.block(u"THE-GOAL"_s);
        ui.screenshot(u"forgotten"_s);

        ui.hover(ui.fold(u"make"_s));
        ui.click(u"openSpill"_s);
        auto *whole = ui.item(u"wholeText"_s)->property("model").value<QAbstractItemModel *>();
        ui.waitUntil([&] { return whole->rowCount() > 0; });
        const QAbstractItemModelTester tester(whole);
        ui.screenshot(u"spill"_s);
        ui.press(u"End"_s);
        ui.block(u"END"_s);
        ui.click(u"dialogAccept"_s);
        ui.waitUntil([&] { return copiedText().contains(u"MIDDLE"); });

        ui.click(ui.treeRow(u"It ran."_s));
        QCOMPARE(ui.session().viewed(), beforeRewrites);
        ui.waitUntil([&] { return !ui.shows(u"summarised"_s) && !ui.shows(u"pruned ·"_s); });
    }

    void aSelectionRunsAcrossParagraphsAndMessages() {
        SessionWindow ui;
        ui.draft.ask("Tell me more");
        ui.draft.reply("One two three.\n\n- four\n- five\n\nSix seven.");
        ui.show();
        QTest::mousePress(&ui.window(), Qt::LeftButton, {}, ui.pointOf(u"more"_s));
        QTest::mouseMove(&ui.window(), ui.pointOf(u" seven"_s));
        QTest::mouseRelease(&ui.window(), Qt::LeftButton, {}, ui.pointOf(u" seven"_s));
        ui.press(u"Ctrl+C"_s);
        QCOMPARE(copiedText(), u"more\n\nOne two three.\n• four\n• five\n\nSix"_s);
        ui.screenshot(u"selection"_s);

        const QPoint word = ui.pointOf(u"two"_s, 1);
        QTest::mouseDClick(&ui.window(), Qt::LeftButton, {}, word);
        QTest::keyClick(&ui.window(), Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(copiedText(), u"two"_s);
        QTest::mouseClick(&ui.window(), Qt::LeftButton, {}, word);
        ui.press(u"Ctrl+C"_s);
        QCOMPARE(copiedText(), u"One two three."_s);
        ui.press(u"Ctrl+A"_s);
        ui.press(u"Ctrl+C"_s);
        QCOMPARE(copiedText(), u"One two three.\n• four\n• five\n\nSix seven."_s);

        ui.choose(u"four"_s, u"Copy the whole text"_s);
        ui.waitUntil([&] { return copiedText() == u"One two three.\n\n- four\n- five\n\nSix seven."; });
    }

    void aLinkShowsItsAddressBeforeItOpens() {
        SessionWindow ui;
        for (const QString &scheme : {u"https"_s, u"file"_s})
            QDesktopServices::setUrlHandler(scheme, this, "noteOpened");
        ui.draft.ask("Where?");
        ui.draft.reply("See [the manual](https://bücher.example/a).\n\nOr [this file](file:///notes.desktop).");
        ui.show();
        QTest::mouseMove(&ui.window(), ui.pointOf(u"manual"_s));
        QCOMPARE(ui.item(u"hoveredAddress"_s)->property("text"), u"https://xn--bcher-kva.example/a"_s);
        QTest::mouseClick(&ui.window(), Qt::LeftButton, {}, ui.pointOf(u"manual"_s));
        QCOMPARE(ui.item(u"linkAddress"_s)->property("text"), u"https://xn--bcher-kva.example/a"_s);
        ui.screenshot(u"link"_s);
        QVERIFY(m_opened.isEmpty());
        ui.click(u"dialogAccept"_s);
        QCOMPARE(m_opened, QList{QUrl(u"https://bücher.example/a"_s)});

        ui.press(u"Down"_s);
        ui.press(u"Return"_s);
        QCOMPARE(ui.item(u"linkAddress"_s)->property("text"), u"file:///notes.desktop"_s);
        QVERIFY(!ui.find(u"dialogAccept"_s));
        ui.press(u"Return"_s);
        QCOMPARE(m_opened.size(), 1);
        for (const QString &scheme : {u"https"_s, u"file"_s})
            QDesktopServices::unsetUrlHandler(scheme);
    }

    void aModelsTextIsNeverMarkupAndLoadsNothing() {
        SessionWindow ui({.contextWindow = 1'000'000, .size = {1280, 1000}});
        QFile file(ui.folder.filePath(u"green.png"_s));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(greenPicture({64, 64}).data) > 0 && file.flush());
        const Utf8 bait = u"<b>B</b><img src=\"%1/bait\"> ![a](%1/bait) <img src=\"file://%2\"> ![b](file://%2)"_s
                              .arg(ui.model.server.origin(), file.fileName())
                              .toUtf8();
        const QString words = QString::fromUtf8(bait);
        const EntryId request = ui.draft.ask(bait);
        ui.draft.add(AssistantMessage{{Reasoning{bait}, Text{bait + "\n\n```<b>B</b>\ncode\n```"}}, words});
        ui.draft.call(bait, {.tool = words, .blocks = {Text{bait}}});
        ui.draft.compact(bait, request);
        ui.draft.add(AssistantMessage{.outcome = Outcome::Failed, .error = Error{ErrorCode::Rejected, words}});
        ui.show();
        for (const QString &line : {u"Thought"_s, u"Compacted"_s})
            ui.click(ui.fold(line));
        QVERIFY(ui.block(u"[image: a]"_s)->text().startsWith(u"<b>B</b><img src="));

        const auto ghosts = [&] { return pixelsOfColour(ui, ui.window().contentItem(), Qt::darkGreen); };
        const QStringList lines = ui.treeLines();
        QVERIFY(lines[1].startsWith(u"<b>B</b><img"));
        ui.hover(ui.treeRow(lines[1]));
        ui.waitForText(u"\nTurn 1"_s); // the tooltip
        ui.screenshot(u"untrusted"_s);
        QCOMPARE(markupReaders(ui), QStringList());
        QCOMPARE(ghosts(), 0);

        ui.hover(ui.fold(u"Compacted"_s));
        ui.click(u"editSummary"_s);
        QCOMPARE(ui.item(u"summaryField"_s)->property("text"), words);
        QCOMPARE(markupReaders(ui), QStringList());
        for (const ReceivedRequest &received : ui.model.server.lookUps())
            QVERIFY(!received.path.contains("bait"));
    }

private:
    QList<QUrl> m_opened;
};

COPPICE_TEST(ReadingTest)

} // namespace coppice::test

#include "reading_test.moc"
