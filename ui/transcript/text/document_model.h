#pragma once

#include "ui/transcript/text/text_block.h"

#include <QAbstractListModel>
#include <QQmlParserStatus>

namespace coppice {

// One text as a list of blocks. A long one is read on a worker.
class DocumentModel : public QAbstractListModel, public QQmlParserStatus {
    Q_OBJECT
    Q_INTERFACES(QQmlParserStatus)
    QML_ELEMENT
    Q_PROPERTY(QString text MEMBER m_text NOTIFY sourceChanged)
    Q_PROPERTY(Format format MEMBER m_format NOTIFY sourceChanged)
    Q_PROPERTY(QString language MEMBER m_language NOTIFY sourceChanged)

public:
    enum Format : quint8 { Markdown, Code, Diff };
    Q_ENUM(Format)

    using QAbstractListModel::QAbstractListModel;

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_blocks.size()); }
    QVariant data(const QModelIndex &index, int role) const override;

    void classBegin() override {}
    void componentComplete() override;

signals:
    void sourceChanged();

private:
    void read();
    void show(const TextBlocks &blocks);

    QString m_text;
    Format m_format = Markdown;
    QString m_language;
    int m_version = 0;
    TextBlocks m_blocks;
};

} // namespace coppice
