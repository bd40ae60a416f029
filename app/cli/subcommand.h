#pragma once

#include "base/result.h"
#include "console.h"

#include <QCommandLineParser>

namespace coppice::cli {

// One verb of coppice-cli. An ErrorCode::Usage ends the program with status 2, any other error with 1.
struct Subcommand {
    enum class Takes : quint8 { OptionsOnly, Arguments };

    QString name;
    QString summary;
    void (*describe)(QCommandLineParser &parser);
    Result<void> (*run)(const QCommandLineParser &parser);
    Takes takes = Takes::OptionsOnly;
};

// Each verb's file adds itself with `const Registration fooCommand({...});`.
struct Registration {
    explicit Registration(const Subcommand &subcommand);
};

} // namespace coppice::cli
