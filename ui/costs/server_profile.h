#pragma once

#include "ui/costs/record_list.h"
#include "ui/costs/store_reading.h"

namespace coppice {

struct ProfileRow {
    Q_GADGET
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString value MEMBER value)
    Q_PROPERTY(QString evidence MEMBER evidence)

public:
    QString label;
    QString value;
    QString evidence;
};

// The cache profile of a session's server, with its evidence.
class ServerProfile : public coppice::SessionReading {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString server MEMBER m_server NOTIFY changed)
    Q_PROPERTY(coppice::RecordList *traits READ traits CONSTANT)

public:
    using SessionReading::SessionReading;

    RecordList *traits() { return &m_traits; }
    Q_INVOKABLE void forget();

protected:
    Job job() override;

private:
    QString m_server;
    RecordList m_traits{ProfileRow::staticMetaObject, this};
};

} // namespace coppice
