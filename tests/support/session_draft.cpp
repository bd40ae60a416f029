#include "support/session_draft.h"

#include <QDateTime>
#include <QRandomGenerator>

namespace coppice::test {
namespace {

Utf8 sampleWords(QRandomGenerator &random, int count) {
    static const QByteArrayList words =
        Utf8("the lexer reads its input in blocks so that a token may span two of them and we keep an offset into "
             "buffer which is refilled when empty test passes after this change but parser still copies every line")
            .split(' ');
    QByteArrayList picked;
    while (count-- > 0)
        picked += words[random.bounded(words.size())];
    return picked.join(' ');
}

Utf8 sampleCode(QRandomGenerator &random, int lines) {
    Utf8 code;
    while (lines-- > 0)
        code += "if (offset > " + Utf8::number(random.bounded(9000)) + ") return refill(\"" + sampleWords(random, 2) +
                "\"); // " + sampleWords(random, 3) + '\n';
    return code;
}

} // namespace

SessionDraft::SessionDraft(const Model &model) : modelId(model.id) {
    add(Setup{.model = model, .system = {{u"base"_s, "You are terse."}}, .cacheKey = u"draft-key"_s});
}

EntryId SessionDraft::add(Body body) {
    entries += Entry{entries.size() + 1, leaf, QDateTime::currentMSecsSinceEpoch(), std::move(body)};
    return leaf = entries.size();
}

EntryId SessionDraft::call(const Utf8 &arguments, ToolResult result) {
    result.callId = u"call%1"_s.arg(entries.size());
    add(AssistantMessage{.blocks = {ToolCall{result.callId, result.tool, arguments}}, .model = modelId});
    return add(std::move(result));
}

EntryId SessionDraft::spill(const Utf8 &command, const Utf8 &output) {
    const Text seen{headOf(output, 200) + "\n[…]\n" + tailOf(output, 200), Spill{Hash::of(output), output.size()}};
    call(R"({"command":")" + command + "\"}", {.tool = u"bash"_s, .blocks = {seen}});
    spilled[leaf] = output;
    return leaf;
}

EntryId SessionDraft::compact(const Utf8 &summary, EntryId firstKept) {
    return add(Rewrite{.compaction = Compaction{.summary = summary, .firstKept = firstKept},
                       .tokensBefore = 94'000,
                       .tokensAfter = 23'000,
                       .warmed = true});
}

EntryId SessionDraft::prune(EntryId result) {
    return add(Rewrite{.replacements = {{.entry = result, .text = "[pruned]"}}});
}

EntryId SessionDraft::chat(int turns, int first) {
    for (int turn = first; turn < first + turns; ++turn) {
        ask("Question " + Utf8::number(turn));
        reply("Answer " + Utf8::number(turn));
    }
    return leaf;
}

Utf8 sampleMarkdown(qsizetype bytes, quint32 seed) {
    QRandomGenerator random(seed);
    const auto words = [&](int most) { return sampleWords(random, random.bounded(most / 3, most) + 1); };
    Utf8 markdown;
    while (markdown.size() < bytes) {
        const int kind = random.bounded(10);
        if (kind == 0)
            markdown += "## " + words(5) + '\n';
        else if (kind <= 2)
            markdown += "```cpp\n" + sampleCode(random, random.bounded(2, 30)) + "```\n";
        else if (kind == 3)
            markdown += "| Step | Note |\n|---|---|\n" + ("| " + words(3) + " | " + words(9) + " |\n").repeated(4);
        else if (kind == 4)
            markdown += "- " + words(20) + "\n- **" + words(3) + "** " + words(30) + "\n- " + words(10) + '\n';
        else
            markdown += words(50) + " `" + words(2) + "` " + words(30) + ".\n";
        markdown += '\n';
    }
    return markdown;
}

SessionDraft longSession(const Model &model, qsizetype entries, int branches, quint32 seed) {
    QRandomGenerator random(seed);
    SessionDraft draft(model);
    const auto addTurn = [&] {
        const EntryId request = draft.ask(sampleWords(random, random.bounded(4, 40)));
        for (int step = random.bounded(4); step > 0; --step)
            draft.call(R"({"path":"src/lexer.cpp"})",
                       {.tool = u"read"_s, .blocks = {Text{sampleCode(random, random.bounded(1, 50))}}});
        draft.reply(sampleMarkdown(random.bounded(60, 1500), random.generate()));
        return request;
    };

    int made = 1;
    for (int turn = 1; draft.entries.size() < entries; ++turn) {
        const EntryId request = addTurn();
        if (turn % 30 == 0)
            draft.compact(sampleMarkdown(8000, random.generate()), request);
        else if (turn % 10 == 0 && draft.leaf > request + 1)
            draft.prune(request + 2);
        if (made < branches && draft.entries.size() * branches >= made * entries) {
            const EntryId branchPoint = draft.leaf;
            for (int side = random.bounded(1, 6); side > 0; --side)
                addTurn();
            draft.leaf = branchPoint;
            addTurn();
            ++made;
        }
    }
    return draft;
}

} // namespace coppice::test
