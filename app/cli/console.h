#pragma once

#include "base/result.h"
#include "base/text.h"

#include <optional>

// Standard input and output, for commands that wait for each answer.
namespace coppice::cli {

// Writes to standard output at once, so that a reader on a pipe sees it.
void print(QByteArrayView text);
// Fails if any of that was not written.
Result<void> checkOutput();

// A model, a server or a file must not be able to move the cursor, and so hide what is being approved.
Utf8 withoutControls(QString text);
// A line without controls, on standard output or on standard error.
void say(const QString &line);
void sayAside(const QString &line);

// All of standard input if that is a pipe or a file; else nothing.
Result<QString> readPiped(qint64 mostBytes);
// The next line of standard input, trimmed; nothing at its end.
std::optional<QString> readAnswer();
// Likewise, but a terminal does not show what is typed.
QString readSecret();
// Anything but a yes is a no.
bool userAgrees(const QString &question);

} // namespace coppice::cli
