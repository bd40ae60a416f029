#include "support/test_registry.h"
#include "ui/transcript/entry_words.h"

#include <QTest>

namespace coppice {

class EntryWordsTest : public QObject {
    Q_OBJECT

private slots:
    void aRequestIsNamedByWhatWasTyped() {
        const Text added{"<ide_opened_file>a.css</ide_opened_file>"};
        QCOMPARE(headlineOf(Entry{.body = UserMessage{{added, Text{"Why?"}}}}), u"Why?"_s);
        QCOMPARE(headlineOf(Entry{.body = UserMessage{{Text{"<b>Only this</b>"}}}}), u"<b>Only this</b>"_s);
    }

    void anImportedFailureIsNamedByTheServersWords() {
        const Error error{.message = uR"(400 {"type":"error","error":{"message":"prompt is too long"}})"_s};
        QCOMPARE(headlineOf(Entry{.body = AssistantMessage{.outcome = Outcome::Failed, .error = error}}),
                 u"prompt is too long"_s);
    }

    void anMcpToolIsNamedBeforeItsServer() {
        QCOMPARE(toolInWords(u"mcp__docs__find__all"_s), u"find__all (docs)"_s);
        QCOMPARE(toolInWords(u"mcp__docs"_s), u"mcp__docs"_s);
        QCOMPARE(toolInWords(u"bash"_s), u"bash"_s);
    }
};

COPPICE_TEST(EntryWordsTest)

} // namespace coppice

#include "entry_words_test.moc"
