#include "records.h"

#include "reports/sheet.h"

namespace coppice::cli {
namespace {

Result<void> printTreeAsJson(const Store &store, const SessionInfo &session, const Tree &tree) {
    print(R"({"leaf":)" + (session.leaf == noEntry ? "null" : '"' + QByteArray::number(session.leaf) + '"') +
          R"(,"entries":[)");
    QByteArray pending;
    for (const Node &node : tree.nodes()) {
        const auto loaded = store.entries().load(session.id, {node.id});
        if (!loaded)
            return failure(loaded.error());
        JsonWriter json;
        json.object([&] {
            json.field("id", QString::number(node.id)).key("parent");
            node.parent == noEntry ? json.value(nullptr) : json.value(QString::number(node.parent));
            json.field("kind", nameOf(node.kind)).field("text", toValidUtf8(plainTextOf(*loaded->first())));
        });
        pending += (node.id == tree.nodes().first().id ? "" : ",") + json.bytes();
        if (pending.size() > 100'000)
            print(std::exchange(pending, {}));
    }
    print(pending + "]}\n");
    return {};
}

// Depth first. Only a fork indents, so a long straight run stays at the left.
QList<std::pair<EntryId, QString>> outlineOf(const Tree &tree) {
    constexpr qsizetype deepestIndent = 40;
    struct Line {
        EntryId entry;
        QString lead;
        QString below;
    };
    QHash<EntryId, QList<EntryId>> children;
    for (const Node &node : tree.nodes())
        children[node.parent] += node.id;

    QList<std::pair<EntryId, QString>> outline;
    for (QList<Line> stack{{noEntry}}; !stack.isEmpty();) {
        const Line line = stack.takeLast();
        if (line.entry != noEntry)
            outline += {line.entry, line.lead};
        const QList<EntryId> next = children.value(line.entry);
        const QString below = line.below.right(deepestIndent);
        for (qsizetype at = next.size() - 1; at >= 0; --at) {
            if (next.size() == 1)
                stack += {next[at], below, below};
            else if (at == next.size() - 1)
                stack += {next[at], below + u"└ "_s, below + u"  "_s};
            else
                stack += {next[at], below + u"├ "_s, below + u"│ "_s};
        }
    }
    return outline;
}

Result<void> printOutline(const Store &store, const SessionInfo &session, const Tree &tree) {
    const auto outline = outlineOf(tree);
    QList<EntryId> ids;
    for (const auto &[entry, lead] : outline)
        ids += entry;
    return store.entries().previews(session.id, ids).map([&](const QStringList &previews) {
        const qsizetype width = QString::number(session.lastEntry).size();
        QString text;
        for (qsizetype at = 0; at < ids.size(); ++at)
            text += u"%1 %2%3 %4: %5\n"_s.arg(QString::number(ids[at]).rightJustified(width), outline[at].second,
                                              ids[at] == session.leaf ? u"◉"_s : u"·"_s,
                                              nameOf(tree.find(ids[at])->kind), printable(previews[at]));
        print(text.toUtf8());
    });
}

void describeTree(QCommandLineParser &parser) {
    parser.addPositionalArgument(u"ID"_s, u"The session."_s);
    addJsonOption(parser);
}

Result<void> showTree(const QCommandLineParser &parser) {
    return openStore().and_then([&](const Store &store) {
        return sessionArgument(store, parser).and_then([&](const SessionInfo &session) {
            return store.entries().tree(session.id).and_then([&](const Tree &tree) {
                return (wantsJson(parser) ? printTreeAsJson : printOutline)(store, session, tree);
            });
        });
    });
}

const Registration treeCommand({u"tree"_s, u"Show a session with all its branches."_s, describeTree, showTree,
                                Subcommand::Takes::Arguments});

} // namespace
} // namespace coppice::cli
