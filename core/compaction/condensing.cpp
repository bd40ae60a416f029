#include "compaction/condensing.h"

#include "context/tokens.h"

namespace coppice {
namespace {

Request readingRequest(const Reading &reading, const Utf8 &known, const Utf8 &piece) {
    Setup setup = reading.context.setup();
    setup.system = {{u"reader"_s, promptText(u"text-reader.md"_s)}};
    setup.tools.clear();
    if (!reading.model.isEmpty())
        setup.model.id = reading.model;
    const Utf8 before = known.isEmpty() ? Utf8() : "<record>\n" + known + "\n</record>\n\n";
    const Text message{before + "<text>\n" + piece + "\n</text>\n\n" + reading.instruction};
    Request request{{setup, {{Role::User, {message}}}}, Purpose::Summary};
    request.estimatedTokens = reading.context.toTokensAtMost(estimateTokens(request.prompt));
    request.maxOutput = std::clamp(reading.budget.window - request.estimatedTokens * 100 / 85,
                                   reading.budget.summaryCap, longestSummaryReply);
    request.quoted = piece;
    return request;
}

// With enough to think for 8,000 tokens first, where the window can spare that.
qint64 roomToAnswer(const Budget &budget) {
    const qint64 thoughtful = 8000 + budget.expectedSummary();
    return budget.window >= 3 * thoughtful ? std::max(budget.summaryCap, thoughtful) : budget.summaryCap;
}

// Ends at a line's end where one is near.
Utf8 pieceOf(const Utf8 &text, qsizetype from, qint64 weight) {
    const Utf8 rest = QByteArray::fromRawData(text.constData() + from, text.size() - from);
    const qsizetype fits = bytesWithin(rest, weight);
    const qsizetype line = fits < rest.size() && fits > 0 ? rest.lastIndexOf('\n', fits - 1) + 1 : 0;
    return text.mid(from, line > fits * 9 / 10 ? line : fits);
}

} // namespace

Reply askWithinCap(Request request, const Ask &ask) {
    const qint64 usual = request.prompt.setup.model.maxOutput;
    Reply reply = ask(request);
    if (!reply.error || reply.error->code != ErrorCode::Rejected || usual <= 0 || request.maxOutput <= usual)
        return reply;
    request.maxOutput = usual;
    return ask(request);
}

Result<Utf8> condense(const Reading &reading, const Ask &ask) {
    constexpr int mostHalvings = 4;
    constexpr qint64 sample = 1000;
    Utf8 known = reading.known;
    int halvings = 0;
    for (qsizetype at = 0; at < reading.text.size();) {
        const qint64 frame = readingRequest(reading, known, {}).estimatedTokens;
        const qint64 room = (reading.budget.window - frame - roomToAnswer(reading.budget)) * 85 / 100;
        const Utf8 piece =
            pieceOf(reading.text, at, (room * sample / reading.context.toTokensAtMost(sample)) >> halvings);
        if (piece.isEmpty())
            return failure(ErrorCode::NoRoom, u"The window is too small to read any of the text."_s);

        Request request = readingRequest(reading, known, piece);
        request.maxOutput = std::max(request.maxOutput >> halvings, reading.budget.leastSummaryRoom);
        const auto condensed = reading.accept(askWithinCap(request, ask));
        if (!condensed && (condensed.error().code != ErrorCode::Overflow || ++halvings > mostHalvings))
            return condensed;
        if (condensed) {
            known = *condensed;
            at += piece.size();
        }
    }
    return known;
}

} // namespace coppice
