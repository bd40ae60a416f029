// store-bench [MEGABYTES]: appending, opening and searching, with that much text in the store (default: 1000).
#include "measuring.h"
#include "store/database.h"
#include "support/temporary_store.h"

#include <QCoreApplication>
#include <QFileInfo>

using namespace coppice;
using namespace coppice::bench;
using test::must;

namespace {

Entry resultEntry(EntryId id, EntryId parent, const Utf8 &text) {
    return {id, parent, id, ToolResult{u"call"_s, u"read"_s, {Text{text}}}};
}

void fill(const Store &store, Prose &prose, qint64 megabytes) {
    constexpr int entriesEach = 500;
    double packing = 0;
    double writing = 0;
    for (qint64 session = 0; session < megabytes; ++session) {
        QList<Entry> entries;
        for (EntryId id = 1; id <= entriesEach; ++id)
            entries += resultEntry(id, id - 1, prose.next(1'000'000 / entriesEach));
        QList<PackedEntry> packed;
        packing += timesOf(1, [&] {
                       for (const Entry &entry : std::as_const(entries))
                           packed += PackedEntry::of(entry);
                   }).first();
        writing +=
            timesOf(1, [&] { must(store.entries().append(must(store.sessions().create(QString())), packed)); }).first();
    }
    const auto size = static_cast<double>(megabytes);
    std::printf("%lld MB of text: packed at %.0f MB/s, written and indexed at %.0f MB/s\n", megabytes,
                size * 1000 / packing, size * 1000 / writing);
}

void timeAppends(const test::TemporaryStore &t, Prose &prose) {
    for (const char *mode : {"NORMAL", "FULL"}) {
        Database database(t.file);
        database.connection().exec("PRAGMA secure_delete = ON; PRAGMA synchronous = " + std::string(mode));
        const SessionId session = must(t.store.sessions().create(QString()));
        EntryId id = 0;
        show(u"append 2 kB, synchronous = %1"_s.arg(QLatin1StringView(mode)), timesOf(1000, [&] {
                 ++id;
                 must(Entries(database).append(session, resultEntry(id, id - 1, prose.next(2000))));
             }));
    }
}

void timeLongSession(const test::TemporaryStore &t, Prose &prose) {
    QList<PackedEntry> packed;
    for (EntryId id = 1; id <= 100'000; ++id)
        packed += PackedEntry::of(resultEntry(id, id % 100 == 0 ? id - 50 : id - 1, prose.next(100)));
    must(t.store.entries().append(t.session, packed));
    show(u"open the store and a tree of 100,000 entries"_s,
         timesOf(9, [&] { must(must(Store::open(t.file)).entries().tree(t.session)); }));
}

void timeSearches(const test::TemporaryStore &t) {
    const auto word = [](quint64 rank) { return QString::fromUtf8(Prose::word(rank)); };
    const QList<std::pair<QString, QString>> searches{
        {u"the commonest word"_s, word(1)},
        {u"a rare word"_s, word(90'001)},
        {u"two middling words"_s, word(300) + u' ' + word(500)},
        {u"the start of a common word"_s, word(5).chopped(1)},
        {u"a phrase of common words"_s, u"\"%1 %2\""_s.arg(word(2), word(3))},
        {u"a phrase of middling words"_s, u"\"%1 %2\""_s.arg(word(40), word(90))},
        {u"a word that is not there"_s, u"nowhereatall"_s}};
    for (const auto &search : searches)
        show(u"search for "_s + search.first,
             timesOf(5, [&] { must(must(Store::open(t.file)).search().find({search.second})); }));
    show(u"search one session"_s, timesOf(5, [&] { must(t.store.search().find({word(300), 2})); }));
}

} // namespace

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    const test::TemporaryStore t;
    Prose prose;
    fill(t.store, prose, QCoreApplication::arguments().value(1, u"1000"_s).toLongLong());
    std::printf("the store takes %lld MB\n", QFileInfo(t.file).size() / 1'000'000);
    timeSearches(t);
    timeAppends(t, prose);
    timeLongSession(t, prose);
}
