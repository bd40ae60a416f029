#pragma once

#include <QAbstractListModel>

namespace coppice {

// Puts `fresh` in place of a list model's rows from `from` on, and announces the smallest change. The rows at either
// end for which Row::standsFor() holds keep their delegates. The model names this function as a friend.
template <typename ListModel, typename Row>
void spliceRows(ListModel &model, QList<Row> &rows, qsizetype from, const QList<Row> &fresh) {
    const qsizetype stale = rows.size() - from;
    const qsizetype most = std::min(stale, fresh.size());
    qsizetype head = 0;
    while (head < most && fresh[head].standsFor(rows.at(from + head)))
        ++head;
    qsizetype tail = 0;
    while (head + tail < most && fresh[fresh.size() - 1 - tail].standsFor(rows.at(rows.size() - 1 - tail)))
        ++tail;

    const qsizetype at = from + head;
    if (const qsizetype count = stale - head - tail; count > 0) {
        model.beginRemoveRows({}, int(at), int(at + count - 1));
        rows.remove(at, count);
        model.endRemoveRows();
    }
    if (const qsizetype count = fresh.size() - head - tail; count > 0) {
        model.beginInsertRows({}, int(at), int(at + count - 1));
        rows.insert(at, count, Row());
        std::copy_n(fresh.begin() + head, count, rows.begin() + at);
        model.endInsertRows();
    }

    int firstChanged = -1;
    int lastChanged = -1;
    for (qsizetype row = from; row < rows.size(); ++row) {
        if (rows.at(row) == fresh[row - from])
            continue;
        rows[row] = fresh[row - from];
        lastChanged = int(row);
        firstChanged = firstChanged < 0 ? lastChanged : firstChanged;
    }
    if (firstChanged >= 0)
        emit model.dataChanged(model.index(firstChanged), model.index(lastChanged));
}

} // namespace coppice
