#pragma once

#include "providers/request.h"

#include <QObject>

namespace coppice {

// One attempt at one request. It reports `finished` exactly once, never before control has returned to the event
// loop. Destroying it closes the connection and reports nothing.
class Exchange : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    // Closes the connection and reports ErrorCode::Cancelled before it returns.
    virtual void cancel() = 0;

signals:
    void prefilling(const coppice::PrefillProgress &progress);
    void streamed(const coppice::Delta &delta);
    void warned(const QString &message);
    void finished(const coppice::Reply &reply);
};

} // namespace coppice
