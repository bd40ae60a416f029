#include "terminal_messages.h"

namespace coppice::cli {
namespace {

// Oldest first.
Result<QList<Node>> messagesOnPath(const Conversation &conversation) {
    const Store &store = conversation.engine().store();
    return store.sessions().find(conversation.session()).and_then([&](const SessionInfo &info) {
        return store.entries().tree(info.id).map([&](const Tree &tree) {
            QList<Node> messages;
            for (const EntryId id : tree.pathTo(info.leaf))
                if (const Node &node = *tree.find(id);
                    node.kind == Kind::User || node.kind == Kind::Assistant || node.kind == Kind::ToolResult)
                    messages += node;
            return messages;
        });
    });
}

Result<QString> linesOf(const QList<Node> &messages, const Conversation &conversation) {
    const Store &store = conversation.engine().store();
    QList<EntryId> ids;
    for (const Node &message : messages)
        ids += message.id;
    return store.sessions().pins(conversation.session()).and_then([&](const QSet<EntryId> &pins) {
        return store.entries().previews(conversation.session(), ids).map([&](const QStringList &previews) {
            QStringList lines;
            for (qsizetype at = 0; at < ids.size(); ++at)
                lines += u"%1 %2%3: %4"_s.arg(QString::number(ids[at]).rightJustified(4), nameOf(messages[at].kind),
                                              pins.contains(ids[at]) ? u", pinned"_s : QString(), previews[at]);
            return lines.join(u'\n');
        });
    });
}

} // namespace

Result<QString> latestMessagesText(qsizetype count, const Conversation &conversation) {
    constexpr qsizetype screenful = 20;
    return messagesOnPath(conversation).and_then([&](const QList<Node> &messages) -> Result<QString> {
        if (messages.isEmpty())
            return u"There are no messages yet."_s;
        return linesOf(messages.last(std::min(count > 0 ? count : screenful, messages.size())), conversation);
    });
}

Result<QString> pinMessage(EntryId entry, bool pinned, Conversation &conversation) {
    return messagesOnPath(conversation).and_then([&](const QList<Node> &messages) -> Result<QString> {
        const auto meant = std::find_if(messages.rbegin(), messages.rend(), [&](const Node &message) {
            return entry == noEntry ? message.kind == Kind::User : message.id == entry;
        });
        if (meant == messages.rend())
            return failure(ErrorCode::NotFound, u"There is no such message on this path. /messages lists them."_s);
        conversation.perform(command::Pin{meant->id, pinned});
        return linesOf({*meant}, conversation);
    });
}

} // namespace coppice::cli
