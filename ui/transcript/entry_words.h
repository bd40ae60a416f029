#pragma once

#include "session/entry.h"

// Entries in one line, for the transcript's folds and the tree's rows.
namespace coppice {

// Those that are not empty, with a dot between them.
QString joinedWords(QStringList parts);

// The start of some Markdown, without its markup.
QString firstWordsOf(const Utf8 &markdown);

// The name of a tool; for an MCP server's, such as "search (docs)".
QString toolInWords(const QString &tool);

// The shell command that a call runs, if it runs one.
QString commandOf(const ToolCall &call);

// The argument that says most about a call, such as its path or its command.
QString mainArgumentOf(const ToolCall &call);

// Such as "Compacted 94k to 23k".
QString titleOf(const Rewrite &rewrite);

QString headlineOf(const Entry &entry);

} // namespace coppice
