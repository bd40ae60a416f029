#pragma once

#include "ui/costs/record_list.h"

namespace coppice {

struct Chart;
struct Sheet;

struct SheetRow {
    Q_GADGET
    Q_PROPERTY(QStringList cells MEMBER cells)
    // Where a click leads; 0 for nowhere.
    Q_PROPERTY(int session MEMBER session)
    Q_PROPERTY(int entry MEMBER entry)

public:
    QStringList cells;
    int session = 0;
    int entry = 0;
};

// One table of a report. A long one shows its first rows until more are asked for.
class SheetModel : public coppice::RecordList {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of a report")
    Q_PROPERTY(QString title MEMBER m_title NOTIFY changed)
    Q_PROPERTY(QStringList headings MEMBER m_headings NOTIFY changed)
    Q_PROPERTY(QStringList total MEMBER m_total NOTIFY changed)
    Q_PROPERTY(int textColumns MEMBER m_textColumns NOTIFY changed)
    Q_PROPERTY(int hiddenRows READ hiddenRows NOTIFY changed)

public:
    explicit SheetModel(QObject *parent) : RecordList(SheetRow::staticMetaObject, parent) {}

    // `rows` are the sheet's, in the order to show them.
    void show(const Sheet &sheet, const QList<SheetRow> &rows);
    int hiddenRows() const { return static_cast<int>(m_rows.size()) - count(); }
    Q_INVOKABLE void showMore();
    // The characters in the column's longest cell.
    Q_INVOKABLE int lengthOf(int column) const { return m_lengths.value(column); }

signals:
    void changed();

private:
    QString m_title;
    QStringList m_headings;
    QStringList m_total;
    int m_textColumns = 1;
    QList<SheetRow> m_rows;
    QList<int> m_lengths;
};

struct ChartColumn {
    Q_GADGET
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString detail MEMBER detail)
    // Shares of the chart's height.
    Q_PROPERTY(double lower MEMBER lower)
    Q_PROPERTY(double upper MEMBER upper)

public:
    QString label;
    QString detail;
    double lower = 0;
    double upper = 0;
};

class ChartModel : public coppice::RecordList {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of a report")
    Q_PROPERTY(QString title MEMBER m_title NOTIFY changed)
    Q_PROPERTY(QString lowerName MEMBER m_lowerName NOTIFY changed)
    Q_PROPERTY(QString upperName MEMBER m_upperName NOTIFY changed)
    // From the top down.
    Q_PROPERTY(QStringList ticks MEMBER m_ticks NOTIFY changed)

public:
    explicit ChartModel(QObject *parent) : RecordList(ChartColumn::staticMetaObject, parent) {}

    void show(const Chart &chart);

signals:
    void changed();

private:
    QString m_title;
    QString m_lowerName;
    QString m_upperName;
    QStringList m_ticks;
};

struct HeadlineFigure {
    Q_GADGET
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString value MEMBER value)
    Q_PROPERTY(QString detail MEMBER detail)

public:
    QString label;
    QString value;
    QString detail;
};

} // namespace coppice
