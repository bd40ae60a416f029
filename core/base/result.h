#pragma once

#include <QString>

#include <tl/expected.hpp>

namespace coppice {

using namespace Qt::StringLiterals;

enum class ErrorCode {
    Cancelled,
    Yielded, // background work gave way to a live turn
    Usage,   // a wrong call of the command line
    BadInput,
    BadSettings,
    NotFound,
    Storage,
    Locked, // another process runs the session

    Unreachable,
    Timeout,
    CutStream,
    BadReply,
    Authentication,
    Billing,
    UnknownModel,
    RateLimited,
    Crowded, // the server's memory is shared with another request; the same one would succeed alone
    ServerFault,
    Rejected,
    Overflow, // the server says that the prompt is too long

    NoRoom, // no rewrite can make the prompt fit
    BadSummary,
    BadToolCall,
    SpendingCap,
};

// A code to branch on, and a message that tells the user the cause and the remedy.
struct Error {
    ErrorCode code = ErrorCode::BadInput;
    QString message;

    bool operator==(const Error &) const = default;
};

template <typename T>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> failure(Error error) {
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> failure(ErrorCode code, QString message = {}) {
    return failure(Error{code, std::move(message)});
}

// The code as scripts see it, such as "cut_stream".
QString nameOf(ErrorCode code);

} // namespace coppice
