#include "agent/gate.h"

#include "compaction/condensing.h"
#include "context/shortening.h"

namespace coppice {
namespace {

// A spill's locator names its entry, so it is made anew if an import took that id.
template <typename Said>
Result<EntryPtr> appendSpilling(Journal &journal, Said message, qint64 fits) {
    for (;;) {
        const EntryId id = journal.nextId();
        const Blocks whole = message.blocks;
        const QList<Utf8> spilled = spill(message.blocks, fits, id);
        if (auto appended = journal.append(message, spilled); appended || journal.nextId() == id)
            return appended;
        message.blocks = whole;
    }
}

} // namespace

Result<EntryPtr> admitMessage(Journal &journal, const Budget &budget, Blocks blocks) {
    const Utf8 text = textOf(blocks);
    qint64 bytes = text.size();
    for (const Image &image : blocksOf<Image>(blocks))
        bytes += image.data.size();
    if (bytes > largestMessage)
        return failure(ErrorCode::BadInput,
                       u"A message may have %1 MB. Save the text as a file, which the model can search."_s.arg(
                           largestMessage / 1'000'000));
    const qint64 fits = pasteBytes(journal.context(), budget, text);
    return appendSpilling(journal, UserMessage{std::move(blocks)}, fits);
}

Result<EntryPtr> admitResult(Journal &journal, const Budget &budget, ToolResult result) {
    return appendSpilling(journal, std::move(result), budget.resultBytes);
}

qint64 pageBytes(const Budget &budget) {
    constexpr qint64 noteOnHowToGoOn = 300;
    return std::max(budget.resultBytes - noteOnHowToGoOn, budget.resultBytes / 2);
}

Result<Note> readInPieces(const Context &context, const Budget &budget, const Utf8 &whole, const Ask &ask) {
    // People put their question before or after what they paste.
    const qint64 ends = budget.trimAboveBytes / 4;
    const Utf8 instruction = "<message>\n" + headOf(whole, ends) + "\n[…]\n" + tailOf(whole, ends) +
                             "\n</message>\n\n" +
                             promptText(u"read-piece.md"_s).replace("%1", QByteArray::number(budget.summaryWords));
    const auto accept = [](const Reply &reply) -> Result<Utf8> {
        if (reply.error)
            return failure(*reply.error);
        // These notes take the place of all earlier ones.
        Utf8 notes = textOf(reply.blocks).trimmed();
        if (reply.cutOff || notes.isEmpty())
            return failure(ErrorCode::BadSummary, u"Its notes on a piece were empty or cut off."_s);
        return notes;
    };
    return condense({context, budget, {}, {}, whole, instruction, accept}, ask).map([](const Utf8 &notes) {
        return Note{.text = readingNotesHeading + notes};
    });
}

} // namespace coppice
