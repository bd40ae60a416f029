#pragma once

#include <QByteArray>

#include <array>

// Each of these gives any bytes to a family of parsers, and aborts if what comes out breaks a promise.
namespace coppice::fuzz {

void readStream(const QByteArray &bytes);
void readLog(const QByteArray &bytes);
void importLog(const QByteArray &bytes);
void readMcp(const QByteArray &bytes);
void readTexts(const QByteArray &bytes);

struct Target {
    const char *name;
    const char *seeds; // a folder of tests/fuzz/seeds
    void (*read)(const QByteArray &bytes);
};

inline constexpr std::array targets{Target{"streams", "streams", readStream}, Target{"logs", "logs", readLog},
                                    Target{"import", "logs", importLog}, Target{"mcp", "mcp", readMcp},
                                    Target{"texts", "texts", readTexts}};

} // namespace coppice::fuzz
