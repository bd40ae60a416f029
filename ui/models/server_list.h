#pragma once

#include "providers/servers/server_report.h"
#include "ui/models/settings_editor.h"

#include <QAbstractListModel>

namespace coppice {

// The servers of the settings, then those that were found and are not listed yet. Nothing is asked before `refresh`.
class ServerList : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Shared through Models")
    Q_PROPERTY(bool searching READ isSearching NOTIFY searchingChanged)
    Q_PROPERTY(int count READ rowCount NOTIFY reportsChanged)

public:
    enum Role : quint16 { TitleRole = Qt::UserRole + 1, SummaryRole, AdviceRole, FailedRole, ListedRole, BuiltInRole };

    ServerList(EngineThread &engine, SettingsEditor &editor, QObject *parent);

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_reports.size()); }
    QVariant data(const QModelIndex &index, int role) const override;

    EngineThread &engine() const { return m_engine; }
    SettingsEditor &editor() const { return m_editor; }
    const QList<ServerReport> &reports() const { return m_reports; }
    bool isSearching() const { return m_unanswered > 0; }

    Q_INVOKABLE void refresh();
    // Puts a server that was found into the settings. Only then is a hosted service contacted.
    Q_INVOKABLE void adopt(int row);
    Q_INVOKABLE void remove(int row);

    static QString summaryOf(const ServerReport &report);

signals:
    void searchingChanged();
    void reportsChanged();

private:
    void show();

    EngineThread &m_engine;
    SettingsEditor &m_editor;
    QList<ServerReport> m_chosen;
    QList<ServerReport> m_found;
    QList<ServerReport> m_reports;
    int m_round = 0;
    int m_unanswered = 0;
};

} // namespace coppice
