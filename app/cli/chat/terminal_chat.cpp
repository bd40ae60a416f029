#include "terminal_chat.h"

#include "line_reader.h"
#include "terminal_costs.h"
#include "terminal_view.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QTimer>

namespace coppice::cli {
namespace {

constexpr QStringView terminalHelp = u"/compact [instructions]  condense the conversation now\n"
                                     u"/retry                   ask for another reply\n"
                                     u"/goto ENTRY              go on from an entry of `coppice-cli tree`\n"
                                     u"/preview                 show how /restore would change the files\n"
                                     u"/restore [overwrite]     give the folder the files of this point\n"
                                     u"/unrestore               undo that, and go back\n"
                                     u"/model [SERVER/]ID       switch to a model of `coppice-cli models`\n"
                                     u"/thinking LEVEL          off, low, medium or high\n"
                                     u"/context                 show what the next request holds, and its price\n"
                                     u"/cost                    show what this session has cost\n"
                                     u"/refresh                 take up changed tools now\n"
                                     u"/unpriced                allow a model without a price, despite a cap\n"
                                     u"/quit                    leave, as Ctrl+D does\n"
                                     u"Ctrl+C stops a turn. What you type during one steers it.";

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

// A word after a slash, and nothing else, is a mistyped command rather than a message.
bool looksLikeACommand(const QString &typed) {
    static const QRegularExpression word(uR"(\A/[a-z]+\z)"_s);
    return typed.contains(word);
}

void take(Conversation &conversation, TerminalView &view, const QString &typed) {
    const QString verb = typed.section(u' ', 0, 0);
    const QString rest = typed.section(u' ', 1).trimmed();
    const Blocks message{Text{typed.toUtf8()}};
    if (verb == u"/quit")
        conversation.endInput(true);
    else if (verb == u"/retry")
        conversation.enqueue(command::Continue{});
    else if (verb == u"/compact")
        conversation.enqueue(command::Compact{rest.toUtf8()});
    else if (verb == u"/goto") {
        conversation.enqueue(command::GoTo{rest.toLongLong()});
        conversation.enqueue(command::PreviewRestore{});
    } else if (verb == u"/preview")
        conversation.enqueue(command::PreviewRestore{.withDiffs = true});
    else if (verb == u"/restore")
        conversation.restoreFiles(rest == u"overwrite");
    else if (verb == u"/unrestore")
        conversation.enqueue(command::UndoRestore{});
    else if (verb == u"/model" && !rest.isEmpty())
        conversation.enqueueModel(rest);
    else if (verb == u"/thinking" && thinkingLevels().contains(rest))
        conversation.enqueueThinking(rest);
    else if (verb == u"/refresh")
        conversation.enqueue(command::RefreshSetup{});
    else if (verb == u"/context")
        conversation.enqueueLook([&] { view.remark(nextRequestText(conversation)); });
    else if (verb == u"/cost")
        conversation.enqueueLook([&] { view.remark(sessionCostText(conversation)); });
    else if (verb == u"/unpriced")
        conversation.enqueueLook([&] { view.remark(allowUnpricedModel(conversation)); });
    else if (verb == u"/help" || verb == u"/model" || verb == u"/thinking" || typed.isEmpty() ||
             looksLikeACommand(typed)) {
        if (!typed.isEmpty())
            view.remark(terminalHelp.toString());
        if (LineReader::isTerminal() && !conversation.isBusy())
            askForMessage(conversation, view);
    } else if (LineReader::isTerminal())
        conversation.steer(message);
    else
        conversation.enqueue(command::Send{message});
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
    QObject::connect(&conversation, &Conversation::happened, &input, [&](const event::Event &event) {
        view.show(event);
        if (const auto *opened = std::get_if<event::Opened>(&event))
            view.remark(
                u"Session %1 with %2. Type /help for commands."_s.arg(opened->info.id).arg(opened->setup.model.id));
        if (const QString line = std::holds_alternative<event::Used>(event) ? breakLine(conversation) : QString();
            !line.isEmpty())
            view.remark(u"△ "_s + line);
        if (const auto *failed = std::get_if<event::Failed>(&event))
            view.remark(u"✗ %1 (/retry tries again)"_s.arg(failed->error.message));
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
