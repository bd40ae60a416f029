#include "conversation.h"

#include "base/futures.h"
#include "providers/servers/choices.h"
#include "providers/servers/server_directory.h"

#include <QCoreApplication>

#include <array>

namespace coppice::cli {

Conversation::Conversation(Engine &engine, SessionId session) : m_engine(engine), m_session(session) {
    connect(&engine, &Engine::happened, this, [this](SessionId, const event::Event &event) { observe(event); });
}

void Conversation::enqueue(const command::Command &command) {
    constexpr qsizetype mostWaiting = 20'000;
    if (m_waiting.size() >= mostWaiting) {
        emit happened(event::Failed{
            {ErrorCode::BadInput, u"Skipped a line of input, since %1 are waiting already."_s.arg(mostWaiting)}});
        return;
    }
    m_waiting.enqueue([this, command] { perform(command); });
    next();
}

void Conversation::enqueueModel(const QString &name) {
    m_waiting.enqueue([this, name] {
        const Server present = serverOf(m_engine.settings(), m_setup.model);
        whenReady(m_engine.models().servers().completeTyped({.id = name}, present), this,
                  std::bind_front(&Conversation::switchTo, this));
    });
    next();
}

// The thinking level, the sampling and the preset's window stay.
void Conversation::switchTo(const Result<Model> &model) {
    const Settings &settings = m_engine.settings();
    const QString preset = presetBehind({m_setup.model, m_setup.generation}, settings);
    if (const auto next = model.and_then([&](const Model &found) { return withPreset(found, settings, preset); })) {
        perform(command::SwitchModel{next->model, m_setup.generation});
    } else {
        observe(event::Warning{next.error().message});
        observe(event::Settled{});
    }
}

void Conversation::enqueueThinking(const QString &level) {
    m_waiting.enqueue([this, level] {
        Generation generation = m_setup.generation;
        generation.thinking = level;
        perform(command::SwitchModel{m_setup.model, generation});
    });
    next();
}

void Conversation::enqueueAction(const std::function<void()> &action) {
    m_waiting.enqueue([this, action] {
        action();
        if (m_busy) // a command that fails settles by itself
            observe(event::Settled{});
    });
    next();
}

void Conversation::perform(const command::Command &command) {
    m_engine.perform(m_session, command);
}

void Conversation::steer(const Blocks &blocks) {
    if (m_busy)
        perform(command::Send{blocks, true});
    else
        enqueue(command::Send{blocks});
}

void Conversation::restoreFiles(bool overwrite) {
    enqueue(command::RestoreFiles{.overwrite = overwrite ? m_conflicts : QList<FileChange>()});
}

void Conversation::endAnswers() {
    m_nobodyAnswers = true;
    next();
}

void Conversation::endCommands() {
    m_commandsEnded = true;
    next();
}

void Conversation::endInput() {
    m_nobodyAnswers = true;
    endCommands();
}

void Conversation::observe(const event::Event &event) {
    const auto *approval = std::get_if<ApprovalRequest>(&event);
    const bool settled = std::holds_alternative<event::Settled>(event);
    if (const auto *activity = std::get_if<event::Activity>(&event)) {
        m_approval.reset();
        m_busy = m_busy || activity->state != event::Activity::State::Idle;
    }
    if (const auto *opened = std::get_if<event::Opened>(&event))
        m_setup = opened->setup;
    if (const auto *moved = std::get_if<event::LeafMoved>(&event))
        m_setup = moved->setup;
    if (const auto *appended = std::get_if<event::Appended>(&event); appended && appended->entry->as<Setup>())
        m_setup = *appended->entry->as<Setup>();
    if (const auto *preview = std::get_if<RestorePreview>(&event))
        m_conflicts = conflictsIn(preview->files);
    if (approval)
        m_approval = *approval;
    m_busy = m_busy && !settled;
    emit happened(event);
    if (approval || settled)
        QMetaObject::invokeMethod(this, &Conversation::next, Qt::QueuedConnection);
}

void Conversation::next() {
    if (m_approval && m_nobodyAnswers)
        perform(ApprovalAnswer{.id = m_approval->id, .allow = false, .reason = u"Nobody is there to approve it."_s});
    if (m_busy)
        return;
    if (!m_waiting.isEmpty()) {
        m_busy = true;
        m_waiting.dequeue()();
    } else if (m_commandsEnded) {
        QCoreApplication::quit();
    } else {
        emit idle();
    }
}

QString nameOf(event::Activity::State state) {
    static const std::array names{u"idle"_s,     u"making_room"_s,       u"reading"_s,     u"writing"_s,
                                  u"retrying"_s, u"awaiting_approval"_s, u"running_tool"_s};
    return names.at(static_cast<size_t>(state));
}

QString nameOf(RewriteStatus::State state) {
    static const std::array names{u"none"_s, u"summarising"_s, u"warming"_s, u"ready"_s, u"applied"_s, u"dropped"_s};
    return names.at(static_cast<size_t>(state));
}

} // namespace coppice::cli
