#pragma once

#include "ui/models/model_selector.h"

namespace coppice {

// What can be picked: each model of each server, and each service that must first be chosen or mended.
class ModelOffers : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::ServerList *servers READ servers WRITE setServers NOTIFY changed REQUIRED)
    Q_PROPERTY(coppice::ModelSelector *selector MEMBER m_selector NOTIFY changed REQUIRED)
    // Words that must all occur in the model's or its server's name.
    Q_PROPERTY(QString filter READ filter WRITE setFilter NOTIFY changed)
    // What is picked does not become the model for new sessions.
    Q_PROPERTY(bool oneOff MEMBER m_oneOff NOTIFY changed)
    Q_PROPERTY(int count READ rowCount NOTIFY changed)

public:
    enum Role : quint16 { LabelRole = Qt::UserRole + 1, FactsRole, ServerRole, FailedRole, CurrentRole };

    using QAbstractListModel::QAbstractListModel;

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    QVariant data(const QModelIndex &index, int role) const override;

    ServerList *servers() const { return m_servers; }
    void setServers(ServerList *servers);
    QString filter() const { return m_filter; }
    void setFilter(const QString &filter);

    Q_INVOKABLE void activate(int row);

signals:
    void changed();
    void picked();
    void mendingRequested();

private:
    struct Row {
        int server = 0;
        std::optional<Model> model;
    };

    void rebuild();

    ServerList *m_servers = nullptr;
    ModelSelector *m_selector = nullptr;
    QString m_filter;
    bool m_oneOff = false;
    QList<ServerReport> m_reports;
    QList<Row> m_rows;
};

} // namespace coppice
