#include "reports/requests/past_prompt.h"

#include "costs/fingerprint.h"

namespace coppice {
namespace {

Result<Departure> wholeDeparture(const SessionRecord &record, const LedgerRow &request, const Context &path) {
    Result<Departure> departure = record.store().departures().of(request.id);
    if (!departure || departure->quotation.bytes == 0)
        return departure;
    Entries entries = record.store().entries();
    return entries.load(record.info().id, {request.leaf})
        .and_then([&](const QList<EntryPtr> &leaf) { return entries.wholeText(*leaf.first()); })
        .map([&](const Utf8 &leafText) {
            restoreQuotation(*departure, quotableText(path, leafText));
            return *departure;
        });
}

Result<PastPrompt> promptAside(const SessionRecord &record, const LedgerRow &request, const Context &path) {
    return wholeDeparture(record, request, path).and_then([&](const Departure &departure) -> Result<PastPrompt> {
        const Context context = contextWith(path, departure);
        const Prompt prompt = promptWith(context, departure, request.fingerprint.messages);
        if (Prefixes(prompt).whole() != request.fingerprint)
            return failure(ErrorCode::NotFound, u"The store does not hold all that this request sent. It was imported, "
                                                u"purged with its session, or made by another version of Coppice."_s);
        return PastPrompt{context, prompt};
    });
}

} // namespace

Result<PastPrompt> promptOf(const SessionRecord &record, const LedgerRow &request) {
    if (request.leaf == noEntry)
        return failure(ErrorCode::NotFound, u"This request was billed, but its prompt never reached Coppice."_s);
    if (!record.tree().find(request.leaf))
        return failure(ErrorCode::NotFound, u"This request was made on a branch that has been deleted."_s);
    return record.contextAt(request.leaf).and_then([&](const Context &path) -> Result<PastPrompt> {
        if (request.account.purpose == Purpose::Turn)
            return PastPrompt{path, path.prompt()};
        return promptAside(record, request, path);
    });
}

} // namespace coppice
