#include "engine/open_session.h"

#include "agent/gate.h"
#include "agent/recall.h"
#include "agent/revisions.h"
#include "base/futures.h"
#include "tools/approval/trust.h"

#include <QDir>

namespace coppice {
namespace {

QString lockFileOf(const Home &home, SessionId session) {
    const QDir folder(home.dataFolder + u"/locks"_s);
    folder.mkpath(u"."_s);
    return folder.filePath(QString::number(session));
}

bool saysNothing(const Blocks &blocks) {
    return textOf(blocks).trimmed().isEmpty() && blocksOf<Image>(blocks).isEmpty();
}

} // namespace

OpenSession::OpenSession(const Services &services, const SessionInfo &info)
    : m_services(services),
      m_lock(lockFileOf(services.home, info.id)),
      m_settings(settingsInFolder(services.settings, WorkFolder::of(info.folder, services.home))),
      m_journal(services.store, info.id),
      m_checkpoints(m_journal, services.home),
      m_surroundings(info.folder, services.home, m_settings),
      m_mcp(services.mcpServers, WorkFolder::of(info.folder, services.home)),
      m_toolbox(info.folder, services.home, m_settings),
      m_briefing(m_surroundings, m_toolbox),
      m_sender(services.servers, m_journal, m_settings, accounts()),
      m_compactor(m_journal, m_sender, [this](const Setup &present) { return m_briefing.headFor(present); }),
      m_agent({m_journal, m_sender, m_compactor, m_toolbox, m_briefing, m_inbox}) {
    m_lock.setStaleLockTime(0); // a lock lasts as long as its process
    m_toolbox.startCallsWith([this](const ToolPlan &plan) { return m_checkpoints.start(plan); });
    addOwnTools();
    addMcpTools();
    forwardEvents();
}

OpenSession::~OpenSession() {
    m_agent.stop(); // keeps what was streamed so far
    blockSignals(true);
}

Result<void> OpenSession::load() {
    if (!m_lock.isLocked())
        m_lock.tryLock();
    return m_journal.load().map([&] {
        m_checkpoints.tieToLeaf();
        if (m_lock.isLocked() && ensureModel())
            m_compactor.review();
    });
}

Result<void> OpenSession::begin(const Model &model, const Generation &generation, const Utf8 &systemPrompt) {
    m_mcp.start();
    return m_journal.append(m_briefing.firstSetup(model, generation, systemPrompt)).map([](const EntryPtr &) {});
}

void OpenSession::announce() {
    emit happened(event::Opened{m_journal.info(), m_journal.tree(), m_journal.context().setup(), !m_lock.isLocked()});
    emit happened(m_compactor.gauge());
    emit happened(m_compactor.status());
    emit happened(event::Queued{m_inbox.messages()});
    emit happened(m_activity);
    if (m_approval)
        emit happened(*m_approval);
}

void OpenSession::perform(const command::Command &command) {
    const auto outcome = std::visit([this](const auto &typed) { return run(typed); }, command);
    if (outcome)
        return;
    if (const auto *send = std::get_if<command::Send>(&command))
        emit happened(event::Returned{send->blocks});
    emit happened(event::Failed{outcome.error()});
    if (!m_agent.isBusy())
        emit happened(event::Settled{});
}

void OpenSession::reloadSettings() {
    m_settings = settingsInFolder(m_services.settings, WorkFolder::of(m_journal.info().folder, m_services.home));
    m_mcp.configure(m_settings);
    emit happened(m_compactor.gauge());
}

Result<void> OpenSession::changeTree(const std::function<Result<void>()> &change) {
    return ensureIdle().and_then(change).and_then([&] { return load(); }).map([&] { announce(); });
}

std::optional<Setup> OpenSession::waitingSetup() const {
    const Context &context = m_journal.context();
    if (!ensureModel() || context.lastReply() == noEntry)
        return {};
    Setup fresh = m_briefing.headFor(context.setup()).setup;
    return fresh.tools == context.setup().tools ? std::nullopt : std::optional(std::move(fresh));
}

Accounts OpenSession::accounts() {
    return {[this](Request &request) { return m_services.bookkeeper.admit(m_journal.session(), request); },
            [this](EntryId leaf, EntryId produced, const Request &request, const Reply &reply) {
                return m_services.bookkeeper.record(m_journal.session(), leaf, produced, request, reply);
            }};
}

void OpenSession::addOwnTools() {
    m_toolbox.add(recallSpec(), [this](const QJsonObject &arguments) {
        return recall(m_journal, pageBytes(m_compactor.budget()), arguments);
    });
    if (!m_settings.context.compactTool)
        return;
    const ToolSpec compact{u"compact"_s,
                           "Condense the conversation so far, once a piece of work is done.",
                           {R"({"type":"object","properties":{"keep":{"type":"string"}}})"}};
    m_toolbox.add(compact, [this](const QJsonObject &arguments) -> Result<Utf8> {
        m_compactor.compactSoon(arguments[u"keep"].toString().toUtf8());
        return "Done.";
    });
}

// Servers start when the session is worked in, and not when it is only read.
void OpenSession::addMcpTools() {
    m_mcp.configure(m_settings);
    m_toolbox.addSource([this] { return m_mcp.tools(); });
    connect(&m_journal, &Journal::appended, this, [this](const EntryPtr &entry) {
        if (entry->kind() != Kind::User)
            return;
        m_mcp.start();
        const Context &context = m_journal.context();
        if (context.lastReply() == noEntry && context.setup().model.callsTools)
            for (const QString &server : m_mcp.unlisted())
                emit happened(event::Warning{
                    u"The MCP server \"%1\" has not listed its tools yet, so the chat begins without them. "
                    u"To list them beforehand, open its settings or run coppice-cli mcp."_s.arg(server)});
    });
    connect(&m_mcp, &McpTools::toolsChanged, this, [this] {
        const Context &context = m_journal.context();
        const bool differ = context.setup().model.callsTools && context.setup().tools != m_toolbox.specs();
        emit happened(event::ToolsChanged{differ && (context.lastReply() != noEntry || m_agent.isBusy())});
    });
}

void OpenSession::forwardEvents() {
    const auto warn = [this](const QString &message) { emit happened(event::Warning{message}); };
    connect(&m_mcp, &McpTools::warned, this, warn);
    connect(&m_sender, &Sender::warned, this, warn);
    connect(&m_checkpoints, &Checkpoints::warned, this, warn);
    connect(&m_compactor, &Compactor::warned, this, warn);
    connect(&m_toolbox, &Toolbox::warned, this, warn);
    connect(&m_compactor, &Compactor::statusChanged, this,
            [this](const RewriteStatus &status) { emit happened(status); });
    connect(&m_agent, &Agent::happened, this, &OpenSession::pass);
    connect(&m_journal, &Journal::titled, this, [this] { emit happened(event::Titled{m_journal.info().title}); });
    connect(&m_journal, &Journal::moved, this, [this] {
        emit happened(event::LeafMoved{m_journal.leaf(), m_journal.context().setup()});
        emit happened(m_compactor.gauge());
    });
    connect(&m_journal, &Journal::appended, this, [this](const EntryPtr &entry) {
        emit happened(event::Appended{entry});
        emit happened(m_compactor.gauge());
        if (entry->kind() != Kind::User)
            return;
        m_journal.titleIfUntitled(plainTextOf(*entry));
        if (const QStringList problems = m_surroundings.takeNewProblems(m_journal.context().setup().model);
            !problems.isEmpty())
            emit happened(event::Warning{problems.join(u'\n')});
    });
}

void OpenSession::pass(const event::Event &event) {
    if (const auto *activity = std::get_if<event::Activity>(&event)) {
        m_activity = *activity;
        m_approval.reset();
    } else if (const auto *approval = std::get_if<ApprovalRequest>(&event)) {
        m_approval = *approval;
    }
    emit happened(event);
}

Result<void> OpenSession::ensureLock() {
    if (m_lock.isLocked())
        return {};
    if (!m_lock.tryLock())
        return m_lock.error() == QLockFile::LockFailedError
                   ? failure(ErrorCode::Locked,
                             u"Another Coppice is running this session. Close it there, or fork the session."_s)
                   : failure(ErrorCode::Storage, u"Nothing can be written in %1."_s.arg(m_services.home.dataFolder));
    return load().map([&] { announce(); });
}

Result<void> OpenSession::ensureIdle() {
    if (m_agent.isBusy())
        return failure(ErrorCode::BadInput, u"A turn is running. Stop it, or wait for it to end."_s);
    return ensureLock();
}

Result<void> OpenSession::ensureModel() const {
    if (m_journal.context().setup().model.baseUrl.isEmpty())
        return failure(ErrorCode::UnknownModel, u"Pick a model to go on with this session."_s);
    return {};
}

Result<void> OpenSession::moveTo(std::optional<EntryId> entry) {
    if (!entry || *entry == m_journal.leaf())
        return {};
    return m_journal.moveTo(*entry).map([&] { m_compactor.review(); });
}

Result<void> OpenSession::revise(const std::function<Result<void>()> &change) {
    return ensureIdle().and_then(change).map([&] {
        m_compactor.review();
        emit happened(event::Settled{});
    });
}

template <typename T>
void OpenSession::settleWith(const QFuture<Result<T>> &work) {
    whenReady(work, this, [this](const Result<T> &outcome) {
        emit happened(outcome ? event::Event(*outcome) : event::Failed{outcome.error()});
        if (!m_agent.isBusy())
            emit happened(event::Settled{});
    });
}

Result<void> OpenSession::run(const command::Send &send) {
    if (saysNothing(send.blocks))
        return failure(ErrorCode::BadInput, u"The message is empty."_s);
    return (send.parent ? ensureIdle() : ensureLock())
        .and_then([&] { return moveTo(send.parent); })
        .and_then([&] { return ensureModel(); })
        .map([&] { m_agent.send({send.blocks, send.steers}); });
}

Result<void> OpenSession::run(const command::Continue &again) {
    const auto switchModel = [&] {
        const Generation generation = m_journal.context().setup().generation;
        return again.model ? m_briefing.switchModel(m_journal, *again.model, generation) : Result<void>();
    };
    return ensureIdle()
        .and_then([&] { return m_journal.moveTo(again.parent.value_or(m_journal.leaf())); })
        .and_then([&] { return stepBackOverReply(m_journal); })
        .and_then(switchModel)
        .and_then([&] { return ensureModel(); })
        .and_then([&] {
            m_compactor.review();
            return m_agent.answerAgain();
        });
}

Result<void> OpenSession::run(const command::Stop &) {
    m_agent.stop();
    return {};
}

Result<void> OpenSession::run(const command::GoTo &goTo) {
    return revise([&] {
        const EntryId left = m_journal.leaf();
        return m_journal.moveTo(goTo.entry).and_then([&] {
            return goTo.carrySummary && ensureModel() ? m_agent.carrySummaryFrom(left) : Result<void>();
        });
    });
}

Result<void> OpenSession::run(const command::ReplaceQueue &queue) {
    m_inbox.replace({});
    // If the turn has ended meanwhile, the first of them starts the next.
    for (const event::QueuedMessage &message : queue.messages)
        perform(command::Send{message.blocks, message.steers});
    return {};
}

Result<void> OpenSession::run(const command::SwitchModel &change) {
    return revise([&] { return m_briefing.switchModel(m_journal, change.model, change.generation); });
}

Result<void> OpenSession::run(const command::RefreshSetup &) {
    return revise([&] { return m_briefing.refreshSetup(m_journal); });
}

Result<void> OpenSession::run(const command::Compact &compact) {
    return ensureIdle().and_then([&] { return ensureModel(); }).map([&] { m_agent.compact(compact.instructions); });
}

Result<void> OpenSession::run(const command::EditSummary &edit) {
    if (edit.summary.trimmed().isEmpty())
        return failure(ErrorCode::BadInput, u"The summary is empty. To do without it, undo the compaction."_s);
    if (edit.rewrite == noEntry)
        return m_compactor.editWaitingSummary(edit.summary);
    return revise([&] { return editAppliedSummary(m_journal, edit.rewrite, edit.summary); });
}

Result<void> OpenSession::run(const command::UndoRewrite &undo) {
    return revise([&] {
        const auto moved = undo.rewrite == noEntry ? Result<void>() : stepBackOverRewrite(m_journal, undo.rewrite);
        return moved.map([&] { m_compactor.hold(); });
    });
}

Result<void> OpenSession::run(const command::LeaveOut &omission) {
    return revise([&] { return leaveOut(m_journal, omission.entry); });
}

Result<void> OpenSession::run(const command::Pin &pin) {
    return ensureLock().and_then([&] { return m_journal.setPinned(pin.entry, pin.pinned); }).map([&] {
        m_compactor.review();
    });
}

Result<void> OpenSession::run(const command::PreviewRestore &preview) {
    settleWith(m_checkpoints.preview(preview.withDiffs));
    return {};
}

Result<void> OpenSession::run(const command::RestoreFiles &restore) {
    return ensureIdle().and_then([&] { return moveTo(restore.entry); }).map([&] {
        settleWith(m_checkpoints.restore(restore.overwrite));
    });
}

Result<void> OpenSession::run(const command::UndoRestore &) {
    return ensureIdle().map([&] {
        const auto undone = m_checkpoints.undoRestore();
        whenReady(undone, this, [this](const Result<Restored> &restored) {
            if (restored && !m_agent.isBusy() && moveTo(restored->entry))
                m_checkpoints.tieToLeaf();
        });
        settleWith(undone);
    });
}

Result<void> OpenSession::run(const ApprovalAnswer &answer) {
    if (!m_approval || m_approval->id != answer.id)
        return failure(ErrorCode::NotFound, u"No call with the id \"%1\" waits for approval."_s.arg(answer.id));
    pass(event::Activity{event::Activity::State::RunningTool, m_approval->call.tool});
    m_toolbox.answer(answer);
    return {};
}

} // namespace coppice
