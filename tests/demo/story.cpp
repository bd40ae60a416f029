#include "story.h"

#include "shop.h"

#include <QJsonDocument>

namespace coppice::demo {
namespace {

using test::Answer;

command::Send typed(const Utf8 &text, std::optional<EntryId> parent = {}) {
    return {.blocks = {Text{text}}, .parent = parent};
}

ToolCall callOf(const QString &tool, const QJsonObject &arguments) {
    static int calls = 0;
    return {u"call_%1"_s.arg(++calls), tool, QJsonDocument(arguments).toJson(QJsonDocument::Compact)};
}

ToolCall editOfPool(const QString &before, const QString &after) {
    return callOf(u"edit"_s, {{u"path"_s, u"pool.conf"_s}, {u"old_text"_s, before}, {u"new_text"_s, after}});
}

bool hasRewrite(const Progress &progress, bool withSummary) {
    return std::ranges::any_of(progress.entries, [&](const EntryPtr &entry) {
        return entry->as<Rewrite>() && entry->as<Rewrite>()->compaction.has_value() == withSummary;
    });
}

QList<EntryPtr> messagesThatBegin(const Progress &progress, const Utf8 &start) {
    QList<EntryPtr> messages = progress.entries;
    messages.removeIf([&](const EntryPtr &entry) {
        return entry->kind() != Kind::User || !textOf(contentOf(*entry)).startsWith(start);
    });
    return messages;
}

std::optional<Move> spillMove(int number, const Progress &) {
    if (number > 0)
        return {};
    return Move{typed("Checkout has been slow since Tuesday. Can you see why in the access log?"),
                {{"I'll start with the whole log.", {callOf(u"bash"_s, {{u"command"_s, u"cat logs/access.log"_s}})}},
                 {"I was given only its start and its end. Searching the rest for warnings.",
                  {callOf(u"recall"_s, {{u"query"_s, u"WARN"_s}})}},
                 {"Pages take under 90 ms, but `/checkout` takes **four to six seconds**. One warning, from the middle "
                  "of the log, says why: all five database connections are held by payment calls."}}};
}

std::optional<Move> pruneMove(int number, const Progress &progress) {
    if (hasRewrite(progress, false) || 2 * number >= shopHosts)
        return {};
    const int first = 2 * number + 1;
    const QString hosts = u"web-%1 and web-%2"_s.arg(first).arg(first + 1);
    Answer reading;
    for (const int host : {first, first + 1})
        reading.calls += callOf(u"read"_s, {{u"path"_s, u"logs/web-%1.log"_s.arg(host)}});
    return Move{typed((number == 0 ? u"Is it the same on %1?"_s : u"And on %1?"_s).arg(hosts).toUtf8()),
                {reading, {u"The same on %1: only `/checkout` is slow."_s.arg(hosts).toUtf8()}}};
}

std::optional<Move> compactionMove(int number, const Progress &progress) {
    constexpr int mostDays = 30;
    if (hasRewrite(progress, true) || number >= mostDays)
        return {};
    if (progress.rewrite == RewriteStatus::State::Summarising)
        return Move{typed("While you are at it: were any orders lost?"),
                    {{"None. Every checkout in the logs ended with status 200, however long it took."}}};
    const int next = 1 + static_cast<int>(messagesThatBegin(progress, "Here are the alerts").size());
    const Utf8 day = QByteArray::number(next);
    return Move{typed("Here are the alerts of day " + day + ". Anything new?\n\n" + alertsOfDay(next)),
                {{"Day " + day + " fits the pattern: when payments are slow, the connections run out."}},
                false};
}

std::optional<Move> branchMove(int number, const Progress &progress) {
    const Utf8 quickFix = "Give the pool more connections.";
    if (number == 0)
        return Move{typed(quickFix),
                    {{.calls = {editOfPool(u"connections = 5"_s, u"connections = 50"_s)}},
                     {"The pool now has 50. That will hold until there are ten times as many orders."}}};
    if (number == 1)
        return Move{typed("Stop holding a connection during the payment call.",
                          messagesThatBegin(progress, quickFix).constLast()->parent),
                    {{.calls = {editOfPool(u"at_end_of_request"_s, u"after_each_query"_s)}},
                     {"Connections now go back to the pool after each query, so a slow payment holds none."}}};
    return {};
}

std::optional<Move> breakMove(int number, const Progress &progress) {
    const QList<EntryPtr> pastes = messagesThatBegin(progress, "Here are the alerts");
    if (number == 0)
        return Move{command::LeaveOut{pastes.at(pastes.size() - 2)->id}};
    if (number == 1)
        return Move{typed("Write two lines for the status page."),
                    {{"> Checkout was slow from Tuesday on, and no order was lost.\n> The cause is found and fixed."}}};
    return {};
}

} // namespace

QList<Scene> story() {
    return {{u"Spill"_s, u"A huge result stays out of the context. The store keeps it, and the model can search it."_s,
             spillMove},
            {u"Prune"_s, u"Tool output piles up. Old results become one-line markers, all in one batch."_s, pruneMove},
            {u"Compaction"_s, u"The context fills with talk. A summary is written and cached while the chat goes on."_s,
             compactionMove},
            {u"Branch"_s, u"Go back to an earlier entry and try another way. Both stay in the tree."_s, branchMove},
            {u"Cache break"_s, u"Leaving out an old message makes the server read the rest again. See what it cost."_s,
             breakMove}};
}

Utf8 scriptedSummary() {
    return "## Goal\nFind out why checkout has been slow since Tuesday, and fix it.\n\n"
           "## Constraints\nNo order may be lost. The shop stays open.\n\n"
           "## Progress\n- `logs/access.log`: pages take under 90 ms, `/checkout` four to six seconds.\n"
           "- The logs of the hosts that were read all agree.\n"
           "- The alerts show the connections running out whenever payments are slow.\n\n"
           "## Key Decisions\nThe pool is the cause, and not any one host.\n\n"
           "## Next Steps\nChange `pool.conf`, then tell the customers.\n\n"
           "## Critical Context\n`connection pool exhausted: 5 of 5 are held by payment calls`";
}

Utf8 scriptedApology() {
    return "I am the demo's script, and have no answer to that. `./run` starts Coppice with a real model.";
}

} // namespace coppice::demo
