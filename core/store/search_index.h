#pragma once

#include "store/database.h"

namespace coppice {

// What search looks through. The index keeps no text, and forgets an entry only when given the same terms again; so a
// change to these functions needs a migration that rebuilds it.
Utf8 searchableTextOf(const Entry &entry, const std::function<Utf8(const Spill &)> &wholeOf);
Utf8 searchableTextOf(Database &database, const Entry &entry);

// `text`, with each run of a script that has no spaces, such as Chinese, as overlapping pairs of characters and then
// its last character alone. A query leaves that last one out, since the run may go on in the text.
Utf8 termsOf(const Utf8 &text, bool forQuery = false);
// The same, less most repeats of a word: the index counts nothing, and this part of its work needs no connection.
Utf8 indexTermsOf(const Utf8 &text);

void addToIndex(Database &database, qint64 key, const Utf8 &terms);

} // namespace coppice
