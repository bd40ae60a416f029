#pragma once

#include "ui/costs/record_list.h"
#include "ui/costs/store_reading.h"

namespace coppice {

struct TimelineBar {
    Q_GADGET
    // Shares of the longest prompt.
    Q_PROPERTY(double cached MEMBER cached)
    Q_PROPERTY(double uncached MEMBER uncached)
    // What happened just before it, or to it: nothing, "compaction", "prune" or "failed".
    Q_PROPERTY(QString mark MEMBER mark)
    // A summary, a warm-up or a keep-alive.
    Q_PROPERTY(bool aside MEMBER aside)
    Q_PROPERTY(bool broke MEMBER broke)
    // Its reply, or else where it was made.
    Q_PROPERTY(int entry MEMBER entry)
    Q_PROPERTY(int request MEMBER request)

public:
    double cached = 0;
    double uncached = 0;
    QString mark;
    bool aside = false;
    bool broke = false;
    int entry = 0;
    int request = 0;
};

// Every request of a session, oldest first.
class RequestTimeline : public coppice::SessionReading {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::RecordList *bars READ bars CONSTANT)
    Q_PROPERTY(QString peak MEMBER m_peak NOTIFY changed)

public:
    explicit RequestTimeline(QObject *parent = nullptr);

    RecordList *bars() { return &m_bars; }
    Q_INVOKABLE QString describe(int bar) const;

protected:
    Job job() override;

private:
    RecordList m_bars{TimelineBar::staticMetaObject, this};
    QList<LedgerRow> m_requests;
    QStringList m_marks;
    QString m_peak;
};

} // namespace coppice
