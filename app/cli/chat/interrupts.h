#pragma once

#include <QObject>

namespace coppice::cli {

// Reports Ctrl+C, and ends the event loop on a request to terminate, so that both unwind cleanly.
class Interrupts : public QObject {
    Q_OBJECT

public:
    Interrupts();

signals:
    void interrupted();
};

} // namespace coppice::cli
