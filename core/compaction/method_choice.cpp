#include "compaction/method_choice.h"

namespace coppice {

Compaction::Method MethodChoice::first(const Context &context, const Circumstances &now,
                                       const std::optional<Utf8> &demand) const {
    using Choice = ContextSettings::Summary;
    constexpr int mostRefusedInARow = 3;
    const Choice choice = now.settings.summary;
    const bool hasInstructions = demand && !demand->isEmpty(); // which only a model can follow
    if ((choice == Choice::Extractive && !hasInstructions) || (m_refusedInARow >= mostRefusedInARow && !demand))
        return Compaction::Method::Extractive;
    const bool cached = now.traits.reusesPrefixes && context.unconfirmedTokens() < context.tokens();
    const bool replayPays = cached && !now.provenTooLong && now.settings.summaryModel.isEmpty();
    return choice == Choice::Replay || (choice == Choice::Automatic && replayPays) ? Compaction::Method::Replay
                                                                                   : Compaction::Method::Serialised;
}

void MethodChoice::learnFrom(const Summary &summary) {
    if (summary.method != Compaction::Method::Extractive)
        m_refusedInARow = 0;
    else if (fellThrough(summary) && summary.setbacks.last().code == ErrorCode::BadSummary)
        ++m_refusedInARow;
}

bool fellThrough(const Summary &summary) {
    return summary.method == Compaction::Method::Extractive && !summary.setbacks.isEmpty();
}

bool failsTurnsToo(const Error &setback, const ContextSettings &settings) {
    return setback.code == ErrorCode::Unreachable ||
           (setback.code == ErrorCode::Authentication && settings.summaryModel.isEmpty());
}

} // namespace coppice
