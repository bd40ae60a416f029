#pragma once

#include "../subcommand.h"
#include "../value_of.h"
#include "providers/model_client.h"

// What the commands about models share.
namespace coppice::cli {

// The settings and a client, without the store.
struct ModelShell {
    ModelShell(Home place, Settings loaded) : home(std::move(place)), settings(std::move(loaded)) {}

    Home home;
    Settings settings;
    ModelClient client{home, settings};
};

} // namespace coppice::cli
