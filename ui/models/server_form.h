#pragma once

#include "ui/models/server_list.h"

namespace coppice {

// A server that is being added or edited.
class ServerForm : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::ServerList *servers MEMBER m_servers NOTIFY edited REQUIRED)
    Q_PROPERTY(QStringList serviceTitles READ serviceTitles CONSTANT)
    Q_PROPERTY(QStringList apiTitles READ apiTitles CONSTANT)
    // Rows of the two lists above, whose first is "detect".
    Q_PROPERTY(int service MEMBER m_service NOTIFY edited)
    Q_PROPERTY(int api MEMBER m_api NOTIFY edited)
    Q_PROPERTY(QString baseUrl MEMBER m_baseUrl NOTIFY edited)
    Q_PROPERTY(QString key MEMBER m_key NOTIFY edited)
    Q_PROPERTY(QString keyVariable MEMBER m_keyVariable NOTIFY edited)
    Q_PROPERTY(QString usualAddress READ usualAddress NOTIFY edited)
    Q_PROPERTY(QString usualVariable READ usualVariable NOTIFY edited)
    Q_PROPERTY(bool hasSavedKey READ hasSavedKey NOTIFY edited)
    Q_PROPERTY(bool busy MEMBER m_busy NOTIFY outcomeChanged)
    Q_PROPERTY(bool failed MEMBER m_failed NOTIFY outcomeChanged)
    Q_PROPERTY(QString outcome MEMBER m_outcome NOTIFY outcomeChanged)

public:
    using QObject::QObject;

    static QStringList serviceTitles();
    static QStringList apiTitles();
    QString usualAddress() const;
    QString usualVariable() const;
    bool hasSavedKey() const { return m_original.keychain; }

    // Starts from that row of the list, or with -1 from nothing.
    Q_INVOKABLE void edit(int row);
    Q_INVOKABLE void test();
    Q_INVOKABLE void save();

signals:
    void edited();
    void outcomeChanged();
    void saved();

private:
    Result<Server> server() const;
    void write(const Server &server);
    void tell(const QString &outcome, bool failed, bool busy = false);

    ServerList *m_servers = nullptr;
    Server m_original;
    int m_service = 0;
    int m_api = 0;
    QString m_baseUrl;
    QString m_key;
    QString m_keyVariable;
    bool m_busy = false;
    bool m_failed = false;
    QString m_outcome;
    int m_round = 0;
};

} // namespace coppice
