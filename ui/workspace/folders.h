#pragma once

#include <QObject>
#include <QUrl>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// Folders as people read and type them.
class Folders : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    using QObject::QObject;

    // With "~" for the home folder.
    Q_INVOKABLE static QString shown(const QString &path);
    Q_INVOKABLE static QString nameOf(const QString &path);
    // The absolute path of what was typed or pasted; empty if there is no such folder.
    Q_INVOKABLE static QString existing(const QString &typed);
    Q_INVOKABLE static QString pathOf(const QUrl &url) { return url.toLocalFile(); }
    Q_INVOKABLE static QUrl urlOf(const QString &path) { return QUrl::fromLocalFile(path); }
};

} // namespace coppice
