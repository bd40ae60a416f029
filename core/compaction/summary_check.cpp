#include "compaction/summary_check.h"

#include "context/tokens.h"

namespace coppice {
namespace {

// Models leave out a section that they have nothing for, and write headings in many styles.
bool isStub(const Utf8 &text) {
    constexpr qint64 leastSections = 4;
    constexpr qint64 leastTokens = 60;
    const Utf8 lower = text.toLower();
    const auto isThere = [&](const QByteArray &section) { return lower.contains(section.toLower()); };
    return std::ranges::count_if(summarySections(), isThere) < leastSections || estimateTokens(text) < leastTokens;
}

} // namespace

const QByteArrayList &summarySections() {
    static const QByteArrayList sections{"Goal",          "Constraints", "Progress",
                                         "Key Decisions", "Next Steps",  "Critical Context"};
    return sections;
}

Result<Utf8> checkedSummary(const Reply &reply, const SummaryBounds &bounds) {
    if (reply.error)
        return failure(*reply.error);
    const auto refuse = [](const QString &why) {
        return failure(ErrorCode::BadSummary, u"The summary %1."_s.arg(why));
    };
    Utf8 text = textOf(reply.blocks).trimmed();
    if (reply.cutOff)
        return refuse(u"was cut off"_s);
    if (!blocksOf<ToolCall>(reply.blocks).isEmpty())
        return refuse(u"called a tool"_s);
    if (isStub(text))
        return refuse(u"was a stub, too short or without its sections"_s);
    if (estimateTokens(text) >= bounds.replaced)
        return refuse(u"was no smaller than what it replaces"_s);
    if (estimateTokens(text) > bounds.room)
        return refuse(u"would leave the context above 60 % of the window"_s);
    return text;
}

} // namespace coppice
