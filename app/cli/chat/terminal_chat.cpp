#include "terminal_chat.h"

#include "interrupts.h"
#include "line_reader.h"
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

    // Lines that arrive together on a terminal were pasted, and are one message.
    QByteArrayList lines;
    QTimer pasting;
    pasting.setSingleShot(true);
    const auto takeLines = [&] {
        if (!lines.isEmpty())
            take(conversation, view, QString::fromUtf8(std::exchange(lines, {}).join('\n')).trimmed());
    };
    QObject::connect(&pasting, &QTimer::timeout, &input, takeLines);
    QObject::connect(&input, &LineReader::lineRefused, &input,
                     [&](const Error &error) { view.show(event::Failed{error}); });
    QObject::connect(&input, &LineReader::lineRead, &input, [&](const QByteArray &line) {
        if (conversation.approval()) {
            conversation.perform(answerFrom(*conversation.approval(), QString::fromUtf8(line)));
            return;
        }
        lines += line;
        if (LineReader::isTerminal())
            pasting.start(std::chrono::milliseconds(30));
        else
            takeLines();
    });
    QObject::connect(&input, &LineReader::ended, &input, [&] {
        takeLines();
        conversation.endInput(true);
    });
    QObject::connect(&interrupts, &Interrupts::interrupted, &input, [&] { stopOrQuit(conversation); });
    if (LineReader::isTerminal()) {
        QObject::connect(&conversation, &Conversation::idle, &input, [&] { askForMessage(conversation, view); });
        askForMessage(conversation, view);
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
        if (std::holds_alternative<ApprovalRequest>(event))
            input.start();
        if (const auto *failed = std::get_if<event::Failed>(&event))
            outcome = failure(failed->error);
    });
    QObject::connect(&input, &LineReader::lineRead, &input, [&](const QByteArray &line) {
        if (conversation.approval())
            conversation.perform(answerFrom(*conversation.approval(), QString::fromUtf8(line)));
    });
    QObject::connect(&input, &LineReader::ended, &input, [&] { conversation.endInput(true); });
    QObject::connect(&interrupts, &Interrupts::interrupted, &input, [&] {
        outcome = failure(ErrorCode::Cancelled, u"Stopped."_s);
        stopOrQuit(conversation);
    });
    QTimer::singleShot(0, &input, [&] {
        conversation.enqueue(command::Send{{Text{text}}});
        conversation.endInput(false);
    });
    QCoreApplication::exec();
    return outcome;
}

} // namespace coppice::cli
