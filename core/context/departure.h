#pragma once

#include "context/context.h"

namespace coppice {

// A passage that was cut out of a departure's first user message, since the path has it already.
struct Quotation {
    qint64 at = 0;   // in the message
    qint64 from = 0; // in quotableText()
    qint64 bytes = 0;

    bool operator==(const Quotation &) const = default;
};

// All that a prompt holds beyond its path. That is nothing for a turn, and little for background work.
struct Departure {
    // A setup and a rewrite stand as if appended to the path. Messages take the place of the prompt's last ones.
    QList<Body> bodies;
    Quotation quotation;

    bool operator==(const Departure &) const = default;
};

// `assumed` is a rewrite that `prompt` has and `path` has not.
Departure departureOf(const Prompt &prompt, const Context &path, const std::optional<Rewrite> &assumed);

// These two lead back to the prompt, given the number of its messages.
Context contextWith(Context path, const Departure &departure);
Prompt promptWith(const Context &departed, const Departure &departure, qsizetype messages);

// What a request that reads the path as text can quote. `leafText` is all that its last entry says.
Utf8 quotableText(const Context &path, const Utf8 &leafText);
void cutQuotation(Departure &departure, const Utf8 &passage, const Utf8 &quotable);
void restoreQuotation(Departure &departure, const Utf8 &quotable);

} // namespace coppice
