#pragma once

#include "ui/transcript/text/text_block.h"

#include <QAbstractItemModel>
#include <QPointer>

namespace coppice {

// A selection that runs across the rows of a list. It lives apart from the delegates, which come and go.
class TextSelection : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QAbstractItemModel *model MEMBER m_model NOTIFY modelChanged)
    Q_PROPERTY(bool empty READ isEmpty NOTIFY changed)
    // Where the selection ends, which is also the row that the keyboard acts on; -1 for none.
    Q_PROPERTY(int row READ row NOTIFY changed)

public:
    // The role under which the model gives each row's TextBlock.
    static constexpr int blockRole = Qt::UserRole;

    explicit TextSelection(QObject *parent = nullptr);

    Q_INVOKABLE void begin(int row, int position);
    Q_INVOKABLE void extend(int row, int position);
    Q_INVOKABLE void extendOverRow(int row);
    Q_INVOKABLE void selectWord(int row, int position);
    Q_INVOKABLE void selectLine(int row, int position);
    Q_INVOKABLE void selectRows(int first, int last);
    Q_INVOKABLE void clear();
    Q_INVOKABLE void copy() const;
    // For a paste with the middle button, where the desktop has one.
    Q_INVOKABLE void offer() const;

    int row() const { return m_cursor.index.row(); }
    bool isEmpty() const;
    QString text() const;
    // The first selected position of a row, and the one after the last.
    std::pair<int, int> rangeIn(int row) const;

signals:
    void modelChanged();
    void changed();

private:
    struct End {
        QPersistentModelIndex index;
        int position = 0;

        std::pair<int, int> place() const { return {index.row(), position}; }
    };

    End endAt(int row, int position) const;
    TextBlock blockAt(int row) const;

    QPointer<QAbstractItemModel> m_model;
    End m_anchor;
    End m_cursor;
};

} // namespace coppice
