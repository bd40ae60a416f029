#pragma once

#include "ui/costs/record_list.h"
#include "ui/costs/store_reading.h"

namespace coppice {

struct InspectedRequest;

struct InspectorRow {
    Q_GADGET
    // Empty but for the first of its group.
    Q_PROPERTY(QString heading MEMBER heading)
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(QString preview MEMBER preview)
    Q_PROPERTY(QString tokens MEMBER tokens)
    Q_PROPERTY(QString hash MEMBER hash)
    // Empty for a part that is whole, else such as "pruned".
    Q_PROPERTY(QString form MEMBER form)
    Q_PROPERTY(bool cached MEMBER cached)

public:
    QString heading;
    QString name;
    QString preview;
    QString tokens;
    QString hash;
    QString form;
    bool cached = false;
};

// One of the equal shares into which the map cuts a prompt.
struct MapCell {
    Q_GADGET
    Q_PROPERTY(bool cached MEMBER cached)
    Q_PROPERTY(QString form MEMBER form)
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(int part MEMBER part)

public:
    bool cached = false;
    QString form;
    QString name;
    int part = 0;
};

// What one request holds, and why it missed the cache if it did.
class RequestInspector : public coppice::SessionReading {
    Q_OBJECT
    QML_ELEMENT
    // The request that produced this entry; with 0, the next one from the entry on show.
    Q_PROPERTY(int entry MEMBER m_entry NOTIFY choiceChanged)
    // Any request of the ledger. Unless it is 0, it outranks `entry`.
    Q_PROPERTY(int request MEMBER m_request NOTIFY choiceChanged)
    // The ledger's id of the request on show; 0 if it has none.
    Q_PROPERTY(int shownRequest MEMBER m_shownRequest NOTIFY changed)
    Q_PROPERTY(QString usage MEMBER m_usage NOTIFY changed)
    Q_PROPERTY(QString fill MEMBER m_fill NOTIFY changed)
    Q_PROPERTY(double fillShare MEMBER m_fillShare NOTIFY changed)
    Q_PROPERTY(QString expiry MEMBER m_expiry NOTIFY changed)
    Q_PROPERTY(coppice::RecordList *parts READ parts CONSTANT)
    Q_PROPERTY(coppice::RecordList *cells READ cells CONSTANT)
    // All empty if the cache held.
    Q_PROPERTY(QString breakHeadline MEMBER m_breakHeadline NOTIFY changed)
    Q_PROPERTY(QString breakPrice MEMBER m_breakPrice NOTIFY changed)
    Q_PROPERTY(QString breakPlace MEMBER m_breakPlace NOTIFY changed)
    Q_PROPERTY(QString breakAdvice MEMBER m_breakAdvice NOTIFY changed)
    Q_PROPERTY(QString diffShared MEMBER m_diffShared NOTIFY changed)
    Q_PROPERTY(QString diffBefore MEMBER m_diffBefore NOTIFY changed)
    Q_PROPERTY(QString diffAfter MEMBER m_diffAfter NOTIFY changed)

public:
    explicit RequestInspector(QObject *parent = nullptr);

    RecordList *parts() { return &m_parts; }
    RecordList *cells() { return &m_cells; }

    // Each answers with textReady().
    Q_INVOKABLE void openPart(int part);
    Q_INVOKABLE void openBody();
    Q_INVOKABLE void copyOpenedText() const;

signals:
    void choiceChanged();
    // In pieces, so that a view lays out only those on show.
    void textReady(const QString &title, const QStringList &pieces);

protected:
    Job job() override;

private:
    void show(const std::shared_ptr<const InspectedRequest> &inspection);
    void showBreak(const InspectedRequest &inspection);
    void open(const QString &title, const Utf8 &text);

    int m_entry = 0;
    int m_request = 0;
    int m_shownRequest = 0;
    std::shared_ptr<const InspectedRequest> m_inspection;
    Utf8 m_openedText;
    RecordList m_parts{InspectorRow::staticMetaObject, this};
    RecordList m_cells{MapCell::staticMetaObject, this};
    QString m_usage;
    QString m_fill;
    double m_fillShare = 0;
    QString m_expiry;
    QString m_breakHeadline;
    QString m_breakPrice;
    QString m_breakPlace;
    QString m_breakAdvice;
    QString m_diffShared;
    QString m_diffBefore;
    QString m_diffAfter;
};

} // namespace coppice
