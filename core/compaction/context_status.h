#pragma once

#include <QString>

namespace coppice {

// How full the next request is, in tokens.
struct ContextGauge {
    qint64 system = 0;
    qint64 tools = 0;
    qint64 history = 0;
    qint64 threshold = 0;
    qint64 window = 0;

    qint64 total() const { return system + tools + history; }

    bool operator==(const ContextGauge &) const = default;
};

// How far the next rewrite has come.
struct RewriteStatus {
    enum class State : quint8 { None, Summarising, Warming, Ready, Applied, Dropped };

    State state = State::None;
    QString detail;     // for Dropped, the reason
    QByteArray summary; // from Warming on, if the rewrite is a compaction

    bool operator==(const RewriteStatus &) const = default;
};

} // namespace coppice
