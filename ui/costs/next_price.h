#pragma once

#include "ui/costs/store_reading.h"

namespace coppice {

// What sending now would read again, shown before the user sends.
class NextPrice : public coppice::SessionReading {
    Q_OBJECT
    QML_ELEMENT
    // Empty unless there is a price to pay.
    Q_PROPERTY(QString warning MEMBER m_warning NOTIFY changed)
    // Such as "Cached until 14:05", once that is near.
    Q_PROPERTY(QString expiry MEMBER m_expiry NOTIFY changed)
    // Empty unless changed tools wait for the next rewrite.
    Q_PROPERTY(QString toolChange MEMBER m_toolChange NOTIFY changed)
    // A spending cap is set that cannot be kept, since the model has no price.
    Q_PROPERTY(bool needsLeave MEMBER m_needsLeave NOTIFY changed)

public:
    explicit NextPrice(QObject *parent = nullptr);

    Q_INVOKABLE void allowUnpriced();
    Q_INVOKABLE void takeUpTools();

protected:
    Job job() override;

private:
    void watchExpiry(qint64 expiresAt);

    QString m_warning;
    QString m_expiry;
    QString m_toolChange;
    bool m_needsLeave = false;
    Model m_model;
};

} // namespace coppice
