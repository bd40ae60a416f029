#include "terminal_chat.h"

#include "interrupts.h"
#include "line_reader.h"
#include "message_reader.h"
#include "terminal_commands.h"
#include "terminal_costs.h"
#include "terminal_view.h"

#include <QCoreApplication>
#include <QTimer>

namespace coppice::cli {
namespace {

ApprovalAnswer answerFrom(const ApprovalRequest &request, const QString &typed) {
    const QString word = typed.trimmed().toLower();
    const bool always = !request.always.isEmpty() && (word == u"a" || word == u"always");
    const bool allow = always || word == u"y" || word == u"yes";
    const bool plain = allow || word == u"n" || word == u"no";
    return {.id = request.id, .allow = allow, .reason = plain ? QString() : typed.trimmed(), .always = always};
}

// False if no call waits for one, or if the line was piped in: that was written before the question was.
bool answerApproval(Conversation &conversation, const QByteArray &line) {
    const auto request = LineReader::isTerminal() ? conversation.approval() : std::nullopt;
    if (request)
        conversation.perform(answerFrom(*request, QString::fromUtf8(line)));
    return request.has_value();
}

void askForMessage(const Conversation &conversation, TerminalView &view) {
    for (const QString &hint : priceHints(conversation))
        view.remark(u"△ "_s + hint);
    view.askForMessage(costStatus(conversation));
}

void take(Conversation &conversation, TerminalView &view, const QString &typed) {
    if (obeyCommand(conversation, view, typed))
        return;
    if (typed.isEmpty())
        conversation.enqueueAction([] {}); // asks again
    else if (LineReader::isTerminal())
        conversation.steer({Text{typed.toUtf8()}});
    else
        conversation.enqueue(command::Send{{Text{typed.toUtf8()}}});
}

void stopOrQuit(Conversation &conversation) {
    if (conversation.isBusy())
        conversation.perform(command::Stop{});
    else
        QCoreApplication::quit();
}

} // namespace

Result<void> chatInTerminal(Conversation &conversation) {
    LineReader input;
    TerminalView view;
    const Interrupts interrupts;
    bool askedTheModel = false;
    QObject::connect(&conversation, &Conversation::happened, &input, [&](const event::Event &event) {
        view.show(event);
        if (const auto *opened = std::get_if<event::Opened>(&event))
            view.remark(
                u"Session %1 with %2. Type /help for commands."_s.arg(opened->info.id).arg(opened->setup.model.id));
        if (const QString line = std::holds_alternative<event::Used>(event) ? breakLine(conversation) : QString();
            !line.isEmpty())
            view.remark(u"△ "_s + line);
        if (const auto *activity = std::get_if<event::Activity>(&event))
            askedTheModel |= activity->state == event::Activity::State::Reading;
        if (const auto *failed = std::get_if<event::Failed>(&event))
            view.remark(u"✗ "_s + failed->error.message + (askedTheModel ? u" (/retry tries again)"_s : QString()));
        askedTheModel &= !std::holds_alternative<event::Settled>(event);
    });
    if (const auto opened = conversation.engine().open(conversation.session()); !opened)
        return opened;

    MessageReader messages;
    QObject::connect(&messages, &MessageReader::messageRead, &input, [&](const Result<QString> &message) {
        if (!message)
            view.remark(u"✗ "_s + message.error().message);
        take(conversation, view, message.value_or(QString()));
    });
    QObject::connect(&input, &LineReader::lineRefused, &messages, &MessageReader::refuse);
    QObject::connect(&input, &LineReader::lineRead, &input, [&](const QByteArray &line) {
        if (!answerApproval(conversation, line))
            messages.add(line);
    });
    QObject::connect(&input, &LineReader::ended, &input, [&] {
        messages.flush();
        conversation.endInput();
    });
    QObject::connect(&interrupts, &Interrupts::interrupted, &input, [&] { stopOrQuit(conversation); });
    if (LineReader::isTerminal()) {
        QObject::connect(&conversation, &Conversation::idle, &input, [&] { askForMessage(conversation, view); });
        askForMessage(conversation, view);
    } else {
        conversation.endAnswers();
    }
    input.start();
    QCoreApplication::exec();
    return {};
}

Result<void> chatOnce(Conversation &conversation, const Utf8 &text) {
    LineReader input;
    TerminalView view;
    const Interrupts interrupts;
    Result<void> outcome;
    QObject::connect(&conversation, &Conversation::happened, &input, [&](const event::Event &event) {
        view.show(event);
        if (std::holds_alternative<ApprovalRequest>(event) && LineReader::isTerminal())
            input.start();
        if (const auto *failed = std::get_if<event::Failed>(&event))
            outcome = failure(failed->error);
    });
    QObject::connect(&input, &LineReader::lineRead, &input,
                     [&](const QByteArray &line) { answerApproval(conversation, line); });
    QObject::connect(&input, &LineReader::ended, &input, [&] { conversation.endAnswers(); });
    QObject::connect(&interrupts, &Interrupts::interrupted, &input, [&] {
        outcome = failure(ErrorCode::Cancelled, u"Stopped."_s);
        stopOrQuit(conversation);
    });
    QTimer::singleShot(0, &input, [&] {
        conversation.enqueue(command::Send{{Text{text}}});
        conversation.endCommands();
    });
    if (!LineReader::isTerminal())
        conversation.endAnswers();
    QCoreApplication::exec();
    return outcome;
}

} // namespace coppice::cli
