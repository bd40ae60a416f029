#pragma once

#include <QObject>
#include <QUrl>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// Where a link in a model's text really leads.
class LinkTarget : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString link MEMBER m_link NOTIFY changed)
    // In ASCII, so that a look-alike letter or a right-to-left mark cannot disguise it.
    Q_PROPERTY(QString address READ address NOTIFY changed)
    Q_PROPERTY(QString host READ host NOTIFY changed)
    // Only web and mail addresses are: anything else could start a program.
    Q_PROPERTY(bool openable READ isOpenable NOTIFY changed)

public:
    using QObject::QObject;

    QString address() const;
    QString host() const { return QUrl(m_link).host(QUrl::FullyEncoded); }
    bool isOpenable() const;

    Q_INVOKABLE void open() const;
    Q_INVOKABLE void copy() const;

signals:
    void changed();

private:
    QString m_link;
};

} // namespace coppice
