#pragma once

#include "base/result.h"

#include <QSocketNotifier>

namespace coppice::cli {

// Standard input, a line at a time, without blocking the event loop.
class LineReader : public QObject {
    Q_OBJECT

public:
    LineReader();

    // Until this is called, input is left alone.
    void start() { m_notifier.setEnabled(!m_ended); }
    bool hasEnded() const { return m_ended; }
    static bool isTerminal();

signals:
    void lineRead(const QByteArray &line);
    void lineRefused(const coppice::Error &error);
    void ended();

private:
    void readSome();
    void lengthenLine(const QByteArray &piece);
    void endLine();

    QSocketNotifier m_notifier;
    QByteArray m_partial;
    bool m_skipsLine = false;
    bool m_ended = false;
};

} // namespace coppice::cli
