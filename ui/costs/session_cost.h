#pragma once

#include "ui/costs/store_reading.h"

namespace coppice {

// What a session has cost so far, and how much of it came from the cache.
class SessionCost : public coppice::SessionReading {
    Q_OBJECT
    QML_ELEMENT
    // Both are empty before the first request.
    Q_PROPERTY(QString hitRate MEMBER m_hitRate NOTIFY changed)
    Q_PROPERTY(QString cost MEMBER m_cost NOTIFY changed)
    Q_PROPERTY(QString detail MEMBER m_detail NOTIFY changed)

public:
    explicit SessionCost(QObject *parent = nullptr);

protected:
    Job job() override;

private:
    QString m_hitRate;
    QString m_cost;
    QString m_detail;
};

} // namespace coppice
