#include "interchange/export/passage.h"

#include "base/overloaded.h"
#include "reports/report_sheet.h"

#include <QDateTime>
#include <QRegularExpression>

namespace coppice {
namespace {

using Form = Passage::Part::Form;

QString readableTime(qint64 time) {
    return QDateTime::fromMSecsSinceEpoch(time).toString(u"yyyy-MM-dd HH:mm");
}

QString joinedFacts(QStringList facts) {
    facts.removeAll(QString());
    return printable(facts.join(u" · "));
}

Passage::Part imagePart(const Image &image) {
    static const QRegularExpression bitmap(uR"(\Aimage/(png|jpeg|gif|webp)\z)"_s);
    if (!bitmap.match(image.mimeType).hasMatch())
        return {Form::Plain, "[An image of a kind that cannot be shown]"};
    return {Form::Image, "data:" + image.mimeType.toUtf8() + ";base64," + image.data.toBase64()};
}

QList<Passage::Part> partsOf(const Blocks &blocks, Form textForm, const QString &textCaption = {}) {
    QList<Passage::Part> parts;
    for (const Block &block : blocks)
        parts += match(
            block, [&](const Text &text) { return Passage::Part{textForm, text.text, textCaption}; },
            [](const Image &image) { return imagePart(image); },
            [](const Reasoning &reasoning) { return Passage::Part{Form::Markdown, reasoning.text, u"Reasoning"_s}; },
            [](const ToolCall &call) {
                return Passage::Part{Form::Code, call.arguments, call.tool + u' ' + excerptOf(call.arguments, 80)};
            });
    return parts;
}

QString endingOf(Outcome outcome) {
    return outcome == Outcome::Done ? QString() : outcome == Outcome::Stopped ? u"stopped"_s : u"failed"_s;
}

Passage passageOfBody(const Setup &setup) {
    return {joinedFacts({u"Setup"_s, setup.model.id}), {}, {{Form::Code, setup.systemText(), u"System prompt"_s}}};
}

Passage passageOfBody(const UserMessage &message) {
    return {u"You"_s, {}, partsOf(message.blocks, Form::Plain)};
}

Passage passageOfBody(const AssistantMessage &message) {
    Passage passage{message.model.isEmpty() ? u"Assistant"_s : printable(message.model), endingOf(message.outcome),
                    partsOf(message.blocks, Form::Markdown)};
    if (message.error)
        passage.parts += {Form::Plain, message.error->message.toUtf8()};
    return passage;
}

Passage passageOfBody(const ToolResult &result) {
    return {joinedFacts({u"Result"_s, result.tool}), endingOf(result.outcome),
            partsOf(result.blocks, Form::Code, u"Output"_s) << Passage::Part{Form::Code, result.diff, u"Changes"_s}};
}

Passage passageOfBody(const Note &note) {
    return {joinedFacts({u"Note"_s, note.topic}), {}, {{Form::Code, note.text, excerptOf(note.text, 80)}}};
}

Passage passageOfBody(const Rewrite &rewrite) {
    if (!rewrite.compaction)
        return {u"Earlier entries shortened for the model: %1"_s.arg(rewrite.replacements.size())};
    return {u"Compacted"_s, {}, {{Form::Markdown, rewrite.compaction->summary, u"Summary"_s}}};
}

Passage passageOfBody(const BranchSummary &branch) {
    return {u"From the branch that was left"_s, {}, {{Form::Markdown, branch.summary, u"Summary"_s}}};
}

} // namespace

Passage passageOf(const Entry &entry, const QString &label) {
    Passage passage = std::visit([](const auto &body) { return passageOfBody(body); }, entry.body);
    passage.detail = joinedFacts({u"#%1"_s.arg(entry.id), readableTime(entry.time), passage.detail, label});
    passage.parts.removeIf([](const Passage::Part &part) { return QByteArrayView(part.text).trimmed().isEmpty(); });
    return passage;
}

QString sessionFacts(const SessionExport &session) {
    Totals totals;
    for (const LedgerRow &row : session.requests())
        totals += Totals::of(row);
    const SessionInfo &info = session.info();
    return joinedFacts({info.folder, readableTime(info.createdAt),
                        info.source.isEmpty() ? QString() : u"imported from "_s + info.source,
                        u"%1 requests"_s.arg(groupedCount(totals.requests)),
                        totals.requests > 0 ? totals.costText() : QString()});
}

} // namespace coppice
