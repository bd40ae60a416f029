#pragma once

#include "store/store.h"

#include <QTemporaryDir>

#include <source_location>

// For tests that link the store.
namespace coppice::test {

// The value of a step that the test takes for granted.
template <typename T>
T must(Result<T> result, std::source_location where = std::source_location::current()) {
    if (!result)
        qFatal("%s:%u: %s", where.file_name(), where.line(), qUtf8Printable(result.error().message));
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

struct TemporaryStore {
    QTemporaryDir folder;
    QString file = folder.filePath(u"coppice.db"_s);
    Store store = must(Store::open(file));
    SessionId session = must(store.sessions().create(QString()));

    // Appends below `parent`, by default below the leaf.
    EntryId add(Body body, std::optional<EntryId> parent = {}, const QList<Utf8> &spilled = {}) const {
        const SessionInfo info = must(store.sessions().find(session));
        const Entry entry{info.lastEntry + 1, parent.value_or(info.leaf), info.updatedAt + 1, std::move(body)};
        must(store.entries().append(session, entry, spilled));
        return entry.id;
    }
    EntryId say(const Utf8 &text, std::optional<EntryId> parent = {}) const {
        return add(UserMessage{{Text{text}}}, parent);
    }
};

} // namespace coppice::test
