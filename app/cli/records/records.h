#pragma once

#include "../subcommand.h"
#include "store/store.h"

// What the commands that read the store have in common.
namespace coppice::cli {

Result<Store> openStore();
// The session that the command's one argument names.
Result<SessionInfo> sessionArgument(const Store &store, const QCommandLineParser &parser);
// A session's or an entry's id, as it was typed.
Result<qint64> idFrom(const QString &text);

void addJsonOption(QCommandLineParser &parser);
bool wantsJson(const QCommandLineParser &parser);

// An array with an object for each item, which `write(item)` fills.
template <typename Items, typename Write>
void writeObjects(JsonWriter &json, const Items &items, Write write) {
    json.array([&] {
        for (const auto &item : items)
            json.object([&] { write(item); });
    });
}

} // namespace coppice::cli
