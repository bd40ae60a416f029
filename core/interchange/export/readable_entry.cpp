#include "interchange/export/readable_entry.h"

#include "base/overloaded.h"
#include "reports/report_sheet.h"

#include <QDateTime>
#include <QRegularExpression>

namespace coppice {
namespace {

using Form = ReadableEntry::Part::Form;

QString readableTime(qint64 time) {
    return QDateTime::fromMSecsSinceEpoch(time).toString(u"yyyy-MM-dd HH:mm");
}

QString joinedFacts(QStringList facts) {
    facts.removeAll(QString());
    return printable(facts.join(u" · "));
}

ReadableEntry::Part imagePart(const Image &image) {
    static const QRegularExpression bitmap(uR"(\Aimage/(png|jpeg|gif|webp)\z)"_s);
    if (!bitmap.match(image.mimeType).hasMatch())
        return {Form::Plain, "[An image of a kind that cannot be shown]"};
    return {Form::Image, "data:" + image.mimeType.toUtf8() + ";base64," + image.data.toBase64()};
}

QList<ReadableEntry::Part> partsOf(const Blocks &blocks, Form textForm, const QString &textCaption = {}) {
    QList<ReadableEntry::Part> parts;
    for (const Block &block : blocks)
        parts += match(
            block, [&](const Text &text) { return ReadableEntry::Part{textForm, text.text, textCaption}; },
            [](const Image &image) { return imagePart(image); },
            [](const Reasoning &reasoning) {
                return ReadableEntry::Part{Form::Markdown, reasoning.text, u"Reasoning"_s};
            },
            [](const ToolCall &call) {
                return ReadableEntry::Part{Form::Code, call.arguments,
                                           call.tool + u' ' + excerptOf(call.arguments, 80)};
            });
    return parts;
}

QString endingOf(Outcome outcome) {
    return outcome == Outcome::Done ? QString() : outcome == Outcome::Stopped ? u"stopped"_s : u"failed"_s;
}

ReadableEntry readableBody(const Setup &setup) {
    return {joinedFacts({u"Setup"_s, setup.model.id}), {}, {{Form::Code, setup.systemText(), u"System prompt"_s}}};
}

ReadableEntry readableBody(const UserMessage &message) {
    return {u"You"_s, {}, partsOf(message.blocks, Form::Plain)};
}

ReadableEntry readableBody(const AssistantMessage &message) {
    ReadableEntry readable{message.model.isEmpty() ? u"Assistant"_s : printable(message.model),
                           endingOf(message.outcome), partsOf(message.blocks, Form::Markdown)};
    if (message.error)
        readable.parts += {Form::Plain, message.error->message.toUtf8()};
    return readable;
}

ReadableEntry readableBody(const ToolResult &result) {
    return {joinedFacts({u"Result"_s, result.tool}), endingOf(result.outcome),
            partsOf(result.blocks, Form::Code, excerptOf(textOf(result.blocks), 80))
                << ReadableEntry::Part{Form::Code, result.diff, u"Changes"_s}};
}

ReadableEntry readableBody(const Note &note) {
    return {joinedFacts({u"Note"_s, note.topic}), {}, {{Form::Code, note.text, excerptOf(note.text, 80)}}};
}

ReadableEntry readableBody(const Rewrite &rewrite) {
    if (!rewrite.compaction)
        return {u"Earlier entries shortened for the model: %1"_s.arg(rewrite.replacements.size())};
    return {u"Compacted"_s, {}, {{Form::Markdown, rewrite.compaction->summary, u"Summary"_s}}};
}

ReadableEntry readableBody(const BranchSummary &branch) {
    return {u"From the branch that was left"_s, {}, {{Form::Markdown, branch.summary, u"Summary"_s}}};
}

} // namespace

ReadableEntry readableEntry(const Entry &entry, const QString &label) {
    ReadableEntry readable = std::visit([](const auto &body) { return readableBody(body); }, entry.body);
    readable.detail = joinedFacts({u"#%1"_s.arg(entry.id), readableTime(entry.time), readable.detail, label});
    readable.parts.removeIf(
        [](const ReadableEntry::Part &part) { return QByteArrayView(part.text).trimmed().isEmpty(); });
    return readable;
}

QString sessionFacts(const SessionExport &session) {
    Totals totals;
    bool isEquivalent = false;
    for (const LedgerRow &row : session.requests()) {
        totals += Totals::of(row);
        isEquivalent = isEquivalent || row.account.subscription;
    }
    const SessionInfo &info = session.info();
    return joinedFacts(
        {info.folder, readableTime(info.createdAt),
         info.source.isEmpty() ? QString() : u"imported from "_s + info.source,
         u"%1 requests"_s.arg(groupedCount(totals.requests)),
         totals.requests > 0 ? totals.costText() + (isEquivalent ? u" at API prices"_s : QString()) : QString()});
}

} // namespace coppice
