#include "ui/costs/record_list.h"

namespace coppice {

QVariant RecordList::data(const QModelIndex &index, int role) const {
    if (!index.isValid() || role < Qt::UserRole)
        return {};
    return m_record.property(role - Qt::UserRole).readOnGadget(m_rows[index.row()].constData());
}

QHash<int, QByteArray> RecordList::roleNames() const {
    QHash<int, QByteArray> names;
    for (int at = 0; at < m_record.propertyCount(); ++at)
        names.insert(Qt::UserRole + at, m_record.property(at).name());
    return names;
}

void RecordList::replaceRows(QVariantList rows) {
    const int before = count();
    const int after = static_cast<int>(rows.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    m_rows = std::move(rows);
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (before > 0 && after > 0)
        emit dataChanged(index(0), index(std::min(before, after) - 1));
    emit filled();
}

} // namespace coppice
