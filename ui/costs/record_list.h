#pragma once

#include <QAbstractListModel>
#include <QMetaProperty>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// A list of Q_GADGET values, each of whose properties is a role.
class RecordList : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of a view-model")
    Q_PROPERTY(int count READ count NOTIFY filled)

public:
    RecordList(const QMetaObject &record, QObject *parent) : QAbstractListModel(parent), m_record(record) {}

    int count() const { return static_cast<int>(m_rows.size()); }
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : count(); }
    QVariant data(const QModelIndex &index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

    // Rows keep their places, so a view stays where it was scrolled.
    template <typename Record>
    void fill(const QList<Record> &records) {
        QVariantList rows;
        rows.reserve(records.size());
        for (const Record &record : records)
            rows += QVariant::fromValue(record);
        replaceRows(std::move(rows));
    }

signals:
    void filled();

private:
    void replaceRows(QVariantList rows);

    const QMetaObject &m_record;
    QVariantList m_rows;
};

} // namespace coppice
