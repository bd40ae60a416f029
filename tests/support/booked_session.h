#pragma once

#include "engine/bookkeeper.h"
#include "engine/prices_ahead.h"
#include "support/temporary_store.h"

#include <QDateTime>

namespace coppice::test {

// A session whose turns go through the real projection and bookkeeper, with the usage that a test dictates. For tests
// that link the engine.
struct BookedSession : TemporaryStore {
    Settings settings{.prices = Rates{5, 25, 0.5, 6.25, 10}};
    Bookkeeper bookkeeper{store, settings};
    Setup setup{.model = {u"claude-x"_s, u"anthropic"_s, u"https://api.anthropic.com"_s, u"anthropic-messages"_s,
                          200'000, 8000},
                .system = {{u"Base"_s, "# Role\n" + words(500) + "\n# Rules\n" + words(500)}},
                .tools = {{u"read"_s, words(100), {"{}"}}, {u"deploy"_s, words(100), {"{}"}}}};
    qint64 clock = QDateTime::currentMSecsSinceEpoch() - 200'000;
    qint64 lastPrompt = 0;

    BookedSession() { add(setup); }

    static Utf8 words(qsizetype count) { return Utf8("word ").repeated(count); }
    EntryId leaf() const { return must(store.sessions().find(session)).leaf; }
    SessionRecord record() const { return must(SessionRecord::read(store, session)); }

    Request nextRequest() const {
        const Context context = must(record().contextAt(leaf()));
        return {context.prompt(), Purpose::Turn, 8000, context.prompt().messages.size(), context.tokens()};
    }

    // Says `text` and books the reply. By default the cache held all of the request before.
    LedgerRow turn(const Utf8 &text = words(5000), std::optional<qint64> cacheRead = {}) {
        const EntryId asked = say(text);
        const Request request = nextRequest();
        const qint64 read = std::min(request.estimatedTokens, cacheRead.value_or(lastPrompt));
        lastPrompt = request.estimatedTokens;
        const Reply reply{
            .blocks = {Text{"Done."}},
            .usage = Usage{.cacheRead = read, .cacheWrite = lastPrompt - read, .output = 10, .cacheReported = true},
            .timings = {clock += 5000, std::chrono::milliseconds((lastPrompt - read) / 10)}};
        const EntryId produced =
            add(AssistantMessage{reply.blocks, request.prompt.setup.model.id, Outcome::Done, {}, lastPrompt, 10});
        must(bookkeeper.record(session, asked, produced, request, reply));
        return must(store.ledger().rows(session)).last();
    }
};

} // namespace coppice::test
