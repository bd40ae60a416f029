#pragma once

#include <QString>

namespace coppice {

// What the built-in engine is doing.
struct EngineStatus {
    enum class Stage : quint8 { Stopped, Downloading, Checking, Loading, Ready, Failed };

    Stage stage = Stage::Stopped;
    qint64 bytesDone = 0;
    qint64 bytesTotal = 0;
    QString failure;

    bool isBusy() const { return stage == Stage::Downloading || stage == Stage::Checking || stage == Stage::Loading; }
    // One line for the user.
    QString text() const;
};

} // namespace coppice
