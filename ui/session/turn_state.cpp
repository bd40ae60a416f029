#include "ui/session/turn_state.h"

#include "base/overloaded.h"

namespace coppice {
namespace {

constexpr qsizetype keptToolOutput = 64'000;
constexpr qint64 bytesPerWrittenToken = 4;

QString elapsedText(qint64 milliseconds) {
    const qint64 seconds = milliseconds / 1000;
    if (seconds >= 60)
        return TurnState::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    return TurnState::tr("%1 s").arg(double(milliseconds) / 1000, 0, 'f', seconds < 10 ? 1 : 0);
}

} // namespace

QString TurnState::description() const {
    using enum event::Activity::State;
    switch (m_activity.state) {
    case Idle:
        break;
    case MakingRoom:
        return tr("Making room");
    case Reading:
        if (const auto &progress = m_activity.progress; progress && progress->total > 0)
            return tr("Reading the prompt, %1 %").arg(100 * progress->processed / progress->total);
        return tr("Reading the prompt");
    case Writing:
        return tr("Writing");
    case Retrying:
        return tr("Trying again");
    case AwaitingApproval:
        return tr("Waiting for you");
    case RunningTool:
        return tr("Running a tool");
    }
    return tr("Idle");
}

QString TurnState::figures() const {
    if (!m_clock.isValid())
        return {};
    QStringList parts{elapsedText(isRunning() ? m_clock.elapsed() : m_lastDuration)};
    if (const qint64 written = m_reportedOutput + m_unreportedBytes / bytesPerWrittenToken; written > 0)
        parts += (m_unreportedBytes > 0 ? tr("~%1 written") : tr("%1 written")).arg(shortCount(written));
    if (m_cachedTokens)
        parts += tr("%1 cached").arg(shortCount(*m_cachedTokens));
    return parts.join(u" · ");
}

void TurnState::dismissNotices() {
    m_error.clear();
    m_warning.clear();
    emit noticeChanged();
}

void TurnState::receive(const event::Event &event) {
    match(
        event, [this](const event::Activity &activity) { setActivity(activity); },
        [this](const event::Settled &) { setActivity({}); },
        [this](const event::Streamed &piece) { extendStream(piece.delta); },
        [this](const event::ToolPrinted &printed) {
            m_toolOutput += printed.output;
            if (m_toolOutput.size() > 2 * keptToolOutput)
                m_toolOutput = tailOf(m_toolOutput, keptToolOutput);
            emit toolPrinted(printed.output);
        },
        [this](const event::Appended &appended) {
            const auto *reply = appended.entry->as<AssistantMessage>();
            m_errorOfLastEntry = reply ? reply->error : std::nullopt;
            clearStream();
            clearApproval();
        },
        [this](const event::Used &used) {
            m_reportedOutput += used.usage.output;
            m_unreportedBytes = 0;
            if (used.usage.cacheReported)
                m_cachedTokens = used.usage.cacheRead;
        },
        [this](const ApprovalRequest &request) {
            m_approval = request;
            emit approvalChanged();
        },
        [this](const event::Queued &queued) {
            m_queue = queued.messages;
            emit queueChanged();
        },
        [this](const event::Warning &warning) {
            m_warning = warning.message;
            emit noticeChanged();
        },
        [this](const event::Failed &failed) {
            if (std::exchange(m_errorOfLastEntry, {}) == failed.error || failed.error.code == ErrorCode::Cancelled)
                return;
            m_error = failed.error.message;
            emit noticeChanged();
        },
        [](const auto &) {});
}

void TurnState::setActivity(const event::Activity &activity) {
    using enum event::Activity::State;
    const auto before = std::exchange(m_activity, activity).state;
    if (before == Idle && isRunning()) {
        m_clock.start();
        m_reportedOutput = m_unreportedBytes = 0;
        m_cachedTokens.reset();
        m_error.clear();
        emit noticeChanged();
    } else if (before != Idle && !isRunning()) {
        m_lastDuration = m_clock.elapsed();
    }
    if (activity.progress)
        m_cachedTokens = activity.progress->cached;
    if (activity.state == Reading || activity.state == Idle)
        clearStream();
    if (before == AwaitingApproval && !isAwaitingApproval())
        clearApproval();
    emit activityChanged();
}

void TurnState::extendStream(const Delta &delta) {
    if (!m_stream.isEmpty() && m_stream.constLast().kind == delta.kind)
        m_stream.last().text += delta.text;
    else
        m_stream += delta;
    m_unreportedBytes += delta.text.size();
    emit streamed(delta);
}

void TurnState::clearStream() {
    if (m_stream.isEmpty() && m_toolOutput.isEmpty())
        return;
    m_stream.clear();
    m_toolOutput.clear();
    emit streamCleared();
}

void TurnState::clearApproval() {
    if (std::exchange(m_approval, {}))
        emit approvalChanged();
}

} // namespace coppice
