#pragma once

#include "../subcommand.h"
#include "base/futures.h"
#include "providers/model_client.h"

#include <QEventLoop>

// What the commands about models share.
namespace coppice::cli {

// The settings and a client, without the store.
struct ModelShell {
    ModelShell(Home place, Settings loaded) : home(std::move(place)), settings(std::move(loaded)) {}

    Home home;
    Settings settings;
    ModelClient client{home, settings};
};

template <typename T>
T valueOf(const QFuture<T> &future) {
    QEventLoop loop;
    whenReady(future, &loop, [&](const T &) { loop.quit(); });
    loop.exec();
    return future.result();
}

// A line that is safe for a terminal, whatever a server put into it.
void say(const QString &line);
// The next line of standard input, trimmed; nothing at its end.
std::optional<QString> readAnswer();
// Likewise, but a terminal does not show what is typed.
QString readSecret();

} // namespace coppice::cli
