#include "ui/composer/draft_fit.h"

#include "context/shortening.h"
#include "context/tokens.h"

namespace coppice {
namespace {

QString warningAbout(const Blocks &message, const Model &model, qint64 fixedTokens) {
    if (model.contextWindow <= 0)
        return {};
    const qint64 tokens = estimateTokens(textOf(message));
    if (const qint64 room = pasteTokens(Budget::of(model, {}), fixedTokens); tokens > room)
        return DraftFit::tr("This is about %1 tokens, and a message has room for %2. All of it is kept, but the model "
                            "will get its start and end, and read the rest in parts.")
            .arg(shortCount(tokens), shortCount(room));
    const auto isPicture = [](const Block &block) { return std::holds_alternative<Image>(block); };
    if (!model.seesImages && std::ranges::any_of(message, isPicture))
        return DraftFit::tr("%1 cannot see pictures, and will get only the text.").arg(model.id);
    return {};
}

} // namespace

// A long draft is not measured at every key.
void DraftFit::componentComplete() {
    m_checkSoon.setSingleShot(true);
    m_checkSoon.setInterval(150);
    m_checkSoon.callOnTimeout(this, &DraftFit::check);
    const auto start = qOverload<>(&QTimer::start);
    connect(m_draft, &Draft::changed, &m_checkSoon, start);
    if (m_session)
        connect(m_session, &SessionViewModel::setupChanged, &m_checkSoon, start);
    else
        connect(m_choice, &ModelChoice::changed, &m_checkSoon, start);
    m_checkSoon.start();
}

void DraftFit::check() {
    const ContextGauge gauge = m_session ? m_session->context()->gauge() : ContextGauge();
    const Model &model = m_session ? m_session->setup().model : m_choice->model();
    m_warning = warningAbout(m_draft->blocks(), model, gauge.system + gauge.tools);
    emit warningChanged();
}

} // namespace coppice
