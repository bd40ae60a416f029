#pragma once

#include "session/entry.h"

namespace coppice {

class Database;

struct SearchHit {
    SessionId session = 0;
    EntryId entry = noEntry;
    Kind kind = Kind::User;
    qint64 time = 0;
    QString title;            // the session's
    QString excerpt;          // one line of plain text
    qsizetype matchStart = 0; // in the excerpt
    qsizetype matchLength = 0;
};

struct SearchQuery {
    // Every word must occur, in any case and with any accents; the last may be a word's start. Words in double quotes,
    // or joined as in foo-bar, must occur just so. Nothing else has a special meaning.
    QString text;
    SessionId session = 0; // 0 for all
    qsizetype limit = 50;
};

// Full-text search over every branch, spills included.
class Search {
public:
    explicit Search(Database &database) : m_database(database) {}

    // Whole words before the starts of words; then the session made last, and its newest entry, first.
    Result<QList<SearchHit>> find(const SearchQuery &query) const;

private:
    Database &m_database;
};

} // namespace coppice
