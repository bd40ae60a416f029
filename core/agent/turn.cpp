#include "agent/turn.h"

#include "agent/gate.h"
#include "providers/wire/server_errors.h"

namespace coppice {
namespace {

using Doing = event::Activity::State;

constexpr int mostOverflows = 3;
constexpr int mostBadRounds = 3;

AssistantMessage messageOf(const Request &request, const Reply &reply) {
    AssistantMessage message{.blocks = reply.blocks, .model = request.prompt.setup.model.id};
    if (reply.usage) {
        message.promptTokens = reply.usage->prompt();
        message.outputTokens = reply.usage->output;
    }
    if (reply.error) {
        const bool stopped = reply.error->code == ErrorCode::Cancelled;
        message.outcome = stopped ? Outcome::Stopped : Outcome::Failed;
        message.error = stopped ? std::nullopt : reply.error;
        message.blocks.removeIf([](const Block &block) { return std::holds_alternative<ToolCall>(block); });
    }
    return message;
}

} // namespace

Turn::Turn(const Workbench &bench, QObject *parent) : QObject(parent), m_bench(bench) {
    connect(&bench.compactor, &Compactor::waiting, this, [this] { report(Doing::MakingRoom); });
    connect(&bench.toolbox, &Toolbox::finished, this, &Turn::toolFinished);
    connect(&bench.toolbox, &Toolbox::printed, this,
            [this](const Utf8 &output) { emit happened(event::ToolPrinted{output}); });
    connect(&bench.toolbox, &Toolbox::approvalNeeded, this, [this](const ApprovalRequest &request) {
        report(Doing::AwaitingApproval, request.title);
        emit happened(request);
    });
}

void Turn::start(const Blocks &message) {
    if (message.isEmpty())
        step();
    else
        admit(message);
}

void Turn::stop() {
    m_stopping = true;
    if (m_call)
        m_call->cancel();
    else if (!m_calls.isEmpty())
        m_bench.toolbox.stop();
    else
        end(Outcome::Stopped);
}

void Turn::admit(const Blocks &message) {
    Journal &journal = m_bench.journal;
    const auto entry = m_bench.briefing.update(journal).and_then(
        [&] { return admitMessage(journal, m_bench.compactor.budget(), message); });
    if (!entry) {
        emit happened(event::Returned{message});
        fail(entry.error());
    } else {
        step();
    }
}

// Without tools the model cannot recall the middle of a long message.
bool Turn::hasUnreadSpill() const {
    const Context &context = m_bench.journal.context();
    if (!context.setup().tools.isEmpty() || context.items().isEmpty())
        return false;
    const ContextItem &newest = context.items().last();
    return newest.kind == Kind::User && newest.id() != m_lastRead &&
           std::ranges::any_of(blocksOf<Text>(newest.message.blocks),
                               [](const Text &text) { return text.spill.has_value(); });
}

void Turn::readSpill(EntryId message) {
    m_lastRead = message;
    const auto whole = m_bench.journal.wholeText(message);
    if (!whole) {
        fail(whole.error());
        return;
    }
    report(Doing::MakingRoom, u"Reading the message in pieces"_s);
    m_reading = std::make_unique<ModelJob>(m_bench.sender, message);
    m_reading->hurry();
    m_reading->run(
        [context = m_bench.journal.context(), budget = m_bench.compactor.budget(), text = *whole](const Ask &ask) {
            return readInPieces(context, budget, text, ask);
        },
        [this](const Result<Note> &notes) {
            if (notes)
                m_bench.inbox.addAside(*notes);
            else
                emit happened(event::Warning{
                    u"The model sees only the start and the end of this message. %1"_s.arg(notes.error().message)});
            step();
        });
}

void Turn::step() {
    if (hasUnreadSpill()) {
        readSpill(m_bench.journal.context().items().last().id());
        return;
    }
    for (const Body &body : m_bench.inbox.takeAsides()) {
        if (const auto appended = m_bench.journal.append(body); !appended) {
            fail(appended.error());
            return;
        }
    }
    if (const auto steering = m_bench.inbox.takeSteering()) {
        admit(*steering);
        return;
    }
    m_bench.compactor.makeRoom([this](const Result<void> &room) {
        if (room)
            ask();
        else
            failInPlace(room.error());
    });
}

void Turn::ask() {
    report(Doing::Reading);
    m_call = m_bench.sender.sendTurn(m_bench.compactor.nextRequest(), this);
    connect(m_call, &Call::started, this, [this, first = true]() mutable {
        if (!std::exchange(first, false))
            report(Doing::Reading);
    });
    connect(m_call, &Call::prefilling, this,
            [this](const PrefillProgress &progress) { emit happened(event::Activity{Doing::Reading, {}, progress}); });
    connect(m_call, &Call::firstToken, this, [this] { report(Doing::Writing); });
    connect(m_call, &Call::streamed, this, [this](const Delta &delta) { emit happened(event::Streamed{delta}); });
    connect(m_call, &Call::retrying, this, [this](const Reply &failed, std::chrono::milliseconds delay) {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(delay).count();
        report(Doing::Retrying, u"%1 Trying again in %2 s."_s.arg(failed.error->message).arg(seconds));
    });
    connect(m_call, &Call::finished, this,
            [this](const Reply &reply) { answered(std::exchange(m_call, nullptr)->request(), reply); });
}

void Turn::answered(const Request &request, const Reply &reply) {
    const EntryId leaf = m_bench.journal.leaf();
    const bool takesNoTools = reply.error && !request.prompt.setup.tools.isEmpty() && refusesTools(*reply.error);
    if (takesNoTools || (reply.error && reply.error->code == ErrorCode::Overflow && ++m_overflows <= mostOverflows)) {
        m_bench.sender.recordTurn(request, reply, leaf, noEntry);
        if (const auto recovered = takesNoTools ? dropTools(*reply.error) : recoverFromOverflow(reply); recovered)
            step();
        else
            fail(recovered.error());
        return;
    }

    if (Setup setup = m_bench.journal.context().setup(); reply.refusedImages && setup.model.seesImages) {
        m_bench.sender.recordTurn(request, reply, leaf, noEntry);
        setup.model.seesImages = false;
        if (const auto appended = m_bench.journal.append(setup); appended)
            step();
        else
            fail(appended.error());
        return;
    }

    const auto entry = m_bench.journal.append(messageOf(request, reply));
    m_bench.sender.recordTurn(request, reply, leaf, entry ? (*entry)->id : noEntry);
    if (reply.usage)
        emit happened(event::Used{*reply.usage});
    if (!entry) {
        fail(entry.error());
    } else if (m_stopping) {
        end(Outcome::Stopped);
    } else if (reply.error) {
        fail(*reply.error);
    } else {
        m_overflows = 0;
        m_bench.compactor.replied(request, reply);
        takeCalls(reply);
    }
}

Result<void> Turn::dropTools(const Error &refusal) {
    emit happened(event::Warning{u"Going on without tools. "_s + refusal.message});
    Setup setup = m_bench.journal.context().setup();
    setup.model.callsTools = false;
    return m_bench.journal.append(m_bench.briefing.headFor(setup).setup).map([&](const EntryPtr &) {
        m_bench.compactor.review();
    });
}

Result<void> Turn::recoverFromOverflow(const Reply &reply) {
    Setup setup = m_bench.journal.context().setup();
    if (reply.reportedWindow && *reply.reportedWindow < setup.model.contextWindow) {
        emit happened(
            event::Warning{u"The server's window is %1 tokens, not %2. Going on with that."_s.arg(*reply.reportedWindow)
                               .arg(setup.model.contextWindow)});
        setup.model.contextWindow = *reply.reportedWindow;
        return m_bench.journal.append(setup).map([&](const EntryPtr &) { m_bench.compactor.review(); });
    }
    emit happened(event::Warning{u"The server found the prompt too long. Making room."_s});
    m_bench.compactor.overflowed();
    return {};
}

void Turn::takeCalls(const Reply &reply) {
    const QList<ToolCall> calls = blocksOf<ToolCall>(reply.blocks);
    if (reply.cutOff)
        emit happened(event::Warning{u"The reply reached its length limit, and was cut off."_s});
    if (calls.isEmpty()) {
        if (const auto steering = m_bench.inbox.takeSteering())
            admit(*steering);
        else
            end(Outcome::Done);
        return;
    }

    m_badRounds = reply.cutOff || std::ranges::none_of(calls, hasValidArguments) ? m_badRounds + 1 : 0;
    if (m_badRounds >= mostBadRounds) {
        failInPlace({ErrorCode::BadToolCall, u"The model wrote %1 broken tool calls in a row. Retry, raise the output "
                                             u"limit, or choose another model."_s.arg(mostBadRounds)});
        return;
    }
    if (!reply.cutOff) {
        m_calls = calls;
        runNextCall();
        return;
    }
    // Even a call that looks whole may be the first half of what the model meant to do.
    for (const ToolCall &call : calls)
        m_bench.inbox.addAside(ToolResult{
            call.id, call.tool, {Text{"Not run: the reply was cut off. Do it in smaller steps."}}, Outcome::Failed});
    step();
}

void Turn::runNextCall() {
    report(Doing::RunningTool, m_calls.first().tool);
    m_bench.toolbox.run(m_calls.first(), pageBytes(m_bench.compactor.budget()));
}

void Turn::toolFinished(const ToolResult &result) {
    m_calls.removeFirst();
    if (const auto entry = admitResult(m_bench.journal, m_bench.compactor.budget(), result); !entry)
        fail(entry.error());
    else if (m_stopping)
        end(Outcome::Stopped);
    else if (m_calls.isEmpty())
        step();
    else
        runNextCall();
}

// Leaves the error in the tree, where it happened.
void Turn::failInPlace(const Error &error) {
    const AssistantMessage message{
        .model = m_bench.journal.context().setup().model.id, .outcome = Outcome::Failed, .error = error};
    (void)m_bench.journal.append(message); // the user is told either way
    fail(error);
}

void Turn::fail(const Error &error) {
    emit happened(event::Failed{error});
    end(Outcome::Failed);
}

void Turn::end(Outcome outcome) {
    m_reading.reset();
    m_bench.compactor.disconnect(this);
    m_bench.toolbox.disconnect(this);
    m_bench.compactor.rest();
    deleteLater();
    emit ended(outcome);
}

void Turn::report(Doing state, const QString &detail) {
    emit happened(event::Activity{state, detail});
}

} // namespace coppice
