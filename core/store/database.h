#pragma once

#include "session/entry.h"
#include "store/waiting_writers.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <unordered_map>

// The store's own plumbing: nothing outside this folder includes it.
namespace coppice {

// Thrown inside Database::read() and write(), which return it as their failure.
struct StoreFailure : std::exception {
    explicit StoreFailure(Error cause) : error(std::move(cause)) {}
    Error error;
};

[[noreturn]] void refuse(ErrorCode code, const QString &message);

template <typename T>
T valueOf(Result<T> result) {
    if (!result)
        throw StoreFailure(result.error());
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

// One number names an entry in every table and in the search index, and a session's entries lie side by side.
constexpr int entryBits = 24;
constexpr EntryId highestEntry = (EntryId{1} << entryBits) - 1;

constexpr qint64 keyOf(SessionId session, EntryId entry) {
    return (session << entryBits) + entry;
}
constexpr SessionId sessionOfKey(qint64 key) {
    return key >> entryBits;
}
constexpr EntryId entryOfKey(qint64 key) {
    return key & highestEntry;
}

// One run of a prepared statement. Values are bound, and columns taken, from left to right.
class Query {
public:
    explicit Query(SQLite::Statement &statement) : m_statement(statement) {}
    ~Query() { m_statement.tryReset(); }
    Q_DISABLE_COPY_MOVE(Query)

    template <typename... Values>
    Query(SQLite::Statement &statement, const Values &...values) : Query(statement) {
        (bind(values), ...);
    }

    template <typename T>
    void bind(const T &value) {
        if constexpr (requires { value.has_value(); })
            value.has_value() ? bind(*value) : m_statement.bind(++m_bound);
        else if constexpr (std::is_same_v<T, QString>)
            m_statement.bind(++m_bound, value.toStdString());
        else if constexpr (std::is_same_v<T, QByteArray>)
            m_statement.bind(++m_bound, value.constData(), static_cast<int>(value.size()));
        else if constexpr (std::is_same_v<T, double>)
            m_statement.bind(++m_bound, value);
        else
            m_statement.bind(++m_bound, static_cast<int64_t>(value));
    }

    bool next() {
        m_taken = 0;
        return m_statement.executeStep();
    }

    template <typename T = qint64>
    T take() {
        const SQLite::Column column = m_statement.getColumn(m_taken++);
        return convert<T>(column);
    }
    template <typename... Values>
    void takeInto(Values &...values) {
        ((values = take<Values>()), ...);
    }

private:
    template <typename T>
    static T convert(const SQLite::Column &column) {
        if constexpr (requires { T().has_value(); }) {
            return column.isNull() ? T() : T(convert<typename T::value_type>(column));
        } else if constexpr (std::is_same_v<T, QString>) {
            return QString::fromUtf8(convert<QByteArray>(column));
        } else if constexpr (std::is_same_v<T, QByteArray>) {
            const void *bytes = column.getBlob();
            return {static_cast<const char *>(bytes), column.getBytes()};
        } else if constexpr (std::is_same_v<T, double>) {
            return column.getDouble();
        } else {
            return static_cast<T>(column.getInt64());
        }
    }

    SQLite::Statement &m_statement;
    int m_bound = 0;
    int m_taken = 0;
};

// A connection that keeps its statements prepared and turns SQLite's exceptions into Results.
class Database {
public:
    explicit Database(const QString &file);

    const QString &file() const { return m_file; }
    SQLite::Database &connection() { return m_connection; }

    // `sql` must outlive the connection, as a literal does. One text runs once at a time.
    template <typename... Values>
    Query query(std::string_view sql, const Values &...values) {
        return Query(prepared(sql), values...);
    }
    // Returns how many rows it changed.
    template <typename... Values>
    int run(std::string_view sql, const Values &...values) {
        query(sql, values...).next();
        return m_connection.getChanges();
    }
    // Returns the new row's id.
    template <typename... Values>
    qint64 insert(std::string_view sql, const Values &...values) {
        run(sql, values...);
        return m_connection.getLastInsertRowid();
    }
    // The first column of the first row.
    template <typename T = qint64, typename... Values>
    std::optional<T> first(std::string_view sql, const Values &...values) {
        Query rows = query(sql, values...);
        return rows.next() ? rows.take<std::optional<T>>() : std::nullopt;
    }

    // Both run `work` in a transaction, or in the one that is already open.
    template <typename Work>
    auto read(Work work) {
        return transact("BEGIN", work);
    }
    template <typename Work>
    auto write(Work work) {
        const auto unlessDamaged = [&] {
            if (m_damage)
                throw StoreFailure(*m_damage);
            return work();
        };
        return transact("BEGIN IMMEDIATE", unlessDamaged);
    }

    // Moves the write-ahead log into the file and empties it, unless a reader needs it for longer than a moment.
    bool emptyLog();

    // Runs `work` at the end of the open transaction, if that is to be kept.
    void beforeCommit(std::function<void()> work) { m_beforeCommit += std::move(work); }

    template <typename Work, typename Value = std::invoke_result_t<Work>>
    static Result<Value> guarded(const QString &file, const Work &work) {
        try {
            if constexpr (std::is_void_v<Value>)
                return work(), Result<void>();
            else
                return work();
        } catch (const StoreFailure &refusal) {
            return failure(refusal.error);
        } catch (const SQLite::Exception &exception) {
            return failure(explain(exception, file));
        }
    }

private:
    template <typename Work>
    auto watched(Work &&work) {
        return guarded(m_file, [&] {
            try {
                return work();
            } catch (const SQLite::Exception &exception) {
                noteDamage(exception);
                throw;
            }
        });
    }
    template <typename Work>
    auto transact(std::string_view begin, Work &work) {
        if (m_inTransaction)
            return watched(work);
        m_inTransaction = true;
        auto result = watched([&] { run(begin); }).and_then([&] { return watched(work); });
        if (const Result<void> ended = end(result.has_value()); !ended)
            result = failure(ended.error());
        return result;
    }
    Result<void> end(bool commit);
    void noteDamage(const SQLite::Exception &exception);
    SQLite::Statement &prepared(std::string_view sql);
    static int waitForOtherWriter(void *database, int tries);
    static Error explain(const SQLite::Exception &exception, const QString &file);

    QString m_file;
    WaitingWriters m_waitingWriters;
    SQLite::Database m_connection;
    std::unordered_map<std::string_view, SQLite::Statement> m_statements;
    bool m_inTransaction = false;
    bool m_holdsUpWriters = false;
    std::optional<Error> m_damage; // once seen, it ends all writing, which could only spread it
    QList<std::function<void()>> m_beforeCommit;
};

} // namespace coppice
