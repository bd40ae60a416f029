#include "ui/transcript/entry_words.h"

#include "base/overloaded.h"
#include "ui/transcript/text/markdown.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace coppice {
namespace {

constexpr qsizetype headlineCharacters = 160;

// An editor may put a block such as <ide_opened_file>…</ide_opened_file> before what the user typed.
QString headlineOfRequest(const UserMessage &message) {
    QList<Text> texts = blocksOf<Text>(message.blocks);
    if (texts.isEmpty())
        return QObject::tr("Image");
    const auto typed = std::ranges::find_if_not(
        texts, [](const Text &block) { return block.text.startsWith('<') && block.text.endsWith('>'); });
    return excerptOf((typed == texts.end() ? texts.first() : *typed).text, headlineCharacters);
}

// Imported logs hold the server's JSON as it came.
QString headlineOfError(const QString &error) {
    static const QRegularExpression inJson(uR"re("message"\s*:\s*"((?:[^"\\]|\\.)+)")re"_s);
    const QRegularExpressionMatch found = inJson.match(error.left(2000));
    return excerptOf((found.hasMatch() ? found.captured(1) : error).toUtf8(), headlineCharacters);
}

QString headlineOfReply(const AssistantMessage &message) {
    if (message.outcome == Outcome::Failed && message.error)
        return headlineOfError(message.error->message);
    QString text = firstWordsOf(textOf(message.blocks));
    if (!text.isEmpty())
        return text;
    const QList<ToolCall> calls = blocksOf<ToolCall>(message.blocks);
    if (calls.isEmpty())
        return message.outcome == Outcome::Stopped ? QObject::tr("Stopped") : QObject::tr("Empty reply");
    return excerptOf((toolInWords(calls.first().tool) + u' ' + mainArgumentOf(calls.first())).toUtf8(),
                     headlineCharacters);
}

QStringList valuesIn(const QJsonValue &json) {
    QStringList values;
    for (const QJsonValue item : json.toArray())
        values += valuesIn(item);
    for (const QJsonValue member : json.toObject())
        values += valuesIn(member);
    return json.isArray() || json.isObject() ? values : QStringList(json.toVariant().toString());
}

} // namespace

QString firstWordsOf(const Utf8 &markdown) {
    QString words;
    for (const TextBlock &block : markdownBlocks(headOf(markdown, 4 * headlineCharacters))) {
        const bool runsOn = words.isEmpty() || !words.back().isLetterOrNumber();
        words += (runsOn ? u" "_s : u" · "_s) + block.text;
    }
    return excerptOf(words.toUtf8(), headlineCharacters);
}

QString toolInWords(const QString &tool) {
    const bool isMcp = tool.startsWith(u"mcp__") && tool.count(u"__"_s) >= 2;
    const QString words = isMcp ? u"%1 (%2)"_s.arg(tool.section(u"__"_s, 2), tool.section(u"__"_s, 1, 1)) : tool;
    return words.left(headlineCharacters);
}

QString commandOf(const ToolCall &call) {
    const QJsonObject arguments = QJsonDocument::fromJson(call.arguments).object();
    const QStringList words = valuesIn(arguments[arguments.contains(u"cmd") ? u"cmd" : u"command"]);
    const bool startsAShell = words.size() == 3 && (words[1] == u"-c" || words[1] == u"-lc");
    return startsAShell ? words.last() : words.join(u' ');
}

QString joinedWords(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(u" · ");
}

QString mainArgumentOf(const ToolCall &call) {
    if (QString command = commandOf(call); !command.isEmpty())
        return command;
    const QJsonDocument arguments = QJsonDocument::fromJson(call.arguments);
    for (const QStringView name : {u"pattern", u"path", u"file_path", u"query", u"url", u"description"})
        if (const QJsonValue value = arguments[name]; value.isString())
            return value.toString();
    return arguments.isObject() ? joinedWords(valuesIn(arguments.object())) : QString::fromUtf8(call.arguments);
}

QString titleOf(const Rewrite &rewrite) {
    if (rewrite.compaction && rewrite.tokensBefore > 0 && rewrite.tokensAfter > 0)
        return QObject::tr("Compacted %1 to %2").arg(shortCount(rewrite.tokensBefore), shortCount(rewrite.tokensAfter));
    if (rewrite.compaction)
        return QObject::tr("Compacted");
    const qsizetype count = rewrite.replacements.size();
    const Replacement::Reason reason = rewrite.replacements.value(0).reason;
    if (reason == Replacement::Reason::LeftOut)
        return count == 1 ? QObject::tr("Left out a message") : QObject::tr("Left out %1 messages").arg(count);
    const QString results = count == 1 ? QObject::tr("a tool result") : QObject::tr("%1 tool results").arg(count);
    return (reason == Replacement::Reason::Trimmed ? QObject::tr("Trimmed %1") : QObject::tr("Pruned %1")).arg(results);
}

QString headlineOf(const Entry &entry) {
    const auto excerpt = [&] { return excerptOf(plainTextOf(entry), headlineCharacters); };
    return match(
        entry.body,
        [&](const Setup &) {
            return joinedWords({entry.parent == noEntry ? QObject::tr("Start") : QObject::tr("Setup"), excerpt()});
        },
        [](const UserMessage &message) { return headlineOfRequest(message); },
        [](const AssistantMessage &message) { return headlineOfReply(message); },
        [&](const ToolResult &result) { return toolInWords(result.tool) + u": "_s + excerpt(); },
        [&](const Note &) { return excerpt(); }, [](const Rewrite &rewrite) { return titleOf(rewrite); },
        [](const BranchSummary &) { return QObject::tr("Summary of another branch"); });
}

} // namespace coppice
