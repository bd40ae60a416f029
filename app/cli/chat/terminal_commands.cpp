#include "terminal_commands.h"

#include "terminal_costs.h"
#include "terminal_messages.h"

#include <QRegularExpression>

namespace coppice::cli {
namespace {

struct TypedCommand {
    Conversation &conversation;
    TerminalView &view;
    QString argument;

    // When its turn comes, shows what `text` gives.
    void show(const std::function<Result<QString>(Conversation &)> &text) const {
        conversation.enqueueAction([typed = *this, text] {
            if (const Result<QString> shown = text(typed.conversation); !shown)
                typed.view.remark(u"✗ "_s + shown.error().message);
            else if (!shown->isEmpty())
                typed.view.remark(*shown);
        });
    }
};

struct TerminalCommand {
    QString usage; // begins with the verb
    QString meaning;
    QString argumentPattern;
    void (*run)(const TypedCommand &typed);
};

QList<TerminalCommand> terminalCommands() {
    using Typed = const TypedCommand &;
    const QString entry = uR"([1-9]\d*)"_s;
    const QString maybeEntry = u"(%1)?"_s.arg(entry);
    return {
        {"/compact [instructions]", "condense the conversation now", ".*",
         [](Typed typed) { typed.conversation.enqueue(command::Compact{typed.argument.toUtf8()}); }},
        {"/retry", "ask for another reply", "", [](Typed typed) { typed.conversation.enqueue(command::Continue{}); }},
        {"/messages [COUNT]", "list the latest messages, each with its ENTRY", maybeEntry,
         [](Typed typed) { typed.show(std::bind_front(latestMessagesText, typed.argument.toLongLong())); }},
        {"/pin [ENTRY]", "keep a message, or your last, word for word through compactions", maybeEntry,
         [](Typed typed) { typed.show(std::bind_front(pinMessage, typed.argument.toLongLong(), true)); }},
        {"/unpin ENTRY", "undo that", entry,
         [](Typed typed) { typed.show(std::bind_front(pinMessage, typed.argument.toLongLong(), false)); }},
        {"/leave-out ENTRY", "take a message out of the model's context", entry,
         [](Typed typed) { typed.conversation.enqueue(command::LeaveOut{typed.argument.toLongLong()}); }},
        {"/goto ENTRY", "go on from there; `coppice-cli tree` shows all branches", entry,
         [](Typed typed) {
             typed.conversation.enqueue(command::GoTo{typed.argument.toLongLong()});
             typed.conversation.enqueue(command::PreviewRestore{});
         }},
        {"/preview", "show how /restore would change the files", "",
         [](Typed typed) { typed.conversation.enqueue(command::PreviewRestore{.withDiffs = true}); }},
        {"/restore [overwrite]", "give the folder the files of this point", "(overwrite)?",
         [](Typed typed) { typed.conversation.restoreFiles(!typed.argument.isEmpty()); }},
        {"/unrestore", "undo that, and go back", "",
         [](Typed typed) { typed.conversation.enqueue(command::UndoRestore{}); }},
        {"/model [SERVER/]ID", "switch to a model of `coppice-cli models`", ".+",
         [](Typed typed) { typed.conversation.enqueueModel(typed.argument); }},
        {"/thinking LEVEL", thinkingLevels().join(u", "_s), thinkingLevels().join(u'|'),
         [](Typed typed) { typed.conversation.enqueueThinking(typed.argument); }},
        {"/context", "show what the next request holds, and its price", "",
         [](Typed typed) { typed.show(nextRequestText); }},
        {"/cost", "show what this session has cost", "", [](Typed typed) { typed.show(sessionCostText); }},
        {"/refresh", "take up changed tools now", "",
         [](Typed typed) { typed.conversation.enqueue(command::RefreshSetup{}); }},
        {"/unpriced", "allow a model without a price, despite a cap", "",
         [](Typed typed) { typed.show(allowUnpricedModel); }},
        {"/quit", "leave, as Ctrl+D does", "", [](Typed typed) { typed.conversation.endInput(); }},
    };
}

QString helpLineOf(const TerminalCommand &command) {
    return command.usage.leftJustified(25) + command.meaning;
}

} // namespace

bool obeyCommand(Conversation &conversation, TerminalView &view, const QString &typed) {
    static const QRegularExpression layout(uR"(\A(/[a-z-]+)(?:\s+(.*))?\z)"_s,
                                           QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch parts = layout.match(typed);
    const QString argument = parts.captured(2);
    const QList<TerminalCommand> commands = terminalCommands();
    const auto found = std::ranges::find(
        commands, parts.captured(1), [](const TerminalCommand &command) { return command.usage.section(u' ', 0, 0); });
    if (found == commands.end()) {
        // A word after a slash, and nothing else, is /help or a mistyped command. With more, it may be a path.
        if (!parts.hasMatch() || !argument.isEmpty())
            return false;
        for (const TerminalCommand &command : commands)
            view.remark(helpLineOf(command));
        view.remark(u"Ctrl+C stops a turn. What you type during one steers it."_s);
    } else if (argument.contains(QRegularExpression(QRegularExpression::anchoredPattern(found->argumentPattern),
                                                    QRegularExpression::DotMatchesEverythingOption))) {
        found->run({conversation, view, argument});
        return true;
    } else {
        view.remark(u"Usage: "_s + helpLineOf(*found));
    }
    conversation.enqueueAction([] {}); // asks for the next message
    return true;
}

} // namespace coppice::cli
