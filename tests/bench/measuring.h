#pragma once

#include "base/text.h"

#include <QElapsedTimer>
#include <QList>
#include <QRandomGenerator>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace coppice::bench {

// The milliseconds that each of `runs` calls takes, in rising order.
template <typename Work>
QList<double> timesOf(int runs, Work work) {
    QList<double> times;
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer timer;
        timer.start();
        work();
        times += static_cast<double>(timer.nsecsElapsed()) / 1e6;
    }
    std::ranges::sort(times);
    return times;
}

inline void show(const QString &what, const QList<double> &times) {
    std::printf("%-52s median %7.2f ms, %s %7.2f ms\n", qUtf8Printable(what), times[times.size() / 2],
                times.size() >= 100 ? "99th percentile" : "slowest", times[times.size() * 99 / 100]);
    std::fflush(stdout);
}

// Text that never repeats, from a million made-up words with the frequencies of a natural language.
class Prose {
public:
    // The commonest has rank 1.
    static Utf8 word(quint64 rank) {
        Utf8 letters;
        for (quint64 rest = rank * 7919; rest > 0; rest /= 26)
            letters += static_cast<char>('a' + rest % 26);
        return letters;
    }

    Utf8 next(qsizetype bytes) {
        if (m_draws.isEmpty())
            for (int draw = 0; draw < draws; ++draw)
                m_draws += word(static_cast<quint64>(std::pow(1e6, m_random.generateDouble()))) + ' ';
        Utf8 text;
        text.reserve(bytes + 16);
        while (text.size() < bytes)
            text += m_draws.at(m_random.bounded(draws));
        return text;
    }

private:
    static constexpr int draws = 1'000'000;

    QRandomGenerator m_random{1};
    QList<Utf8> m_draws;
};

} // namespace coppice::bench
