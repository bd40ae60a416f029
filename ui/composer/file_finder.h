#pragma once

#include <QObject>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// The paths below `folder`, relative to it: git's own list in a repository, so that ignored files stay out.
QStringList filesBelow(const QString &folder);
// The best `limit` paths that hold the letters of `query` in order: a match in the file's name first, then short paths.
QStringList bestPaths(const QStringList &paths, const QString &query, qsizetype limit);

// Completes @file.
class FileFinder : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString folder MEMBER m_folder NOTIFY folderChanged)
    // The folder is listed afresh each time that this turns true.
    Q_PROPERTY(bool active MEMBER m_active NOTIFY activeChanged)
    Q_PROPERTY(QString query MEMBER m_query NOTIFY queryChanged)
    Q_PROPERTY(QStringList paths READ paths NOTIFY pathsChanged)

public:
    explicit FileFinder(QObject *parent = nullptr);

    QStringList paths() const { return m_best; }

signals:
    void folderChanged();
    void activeChanged();
    void queryChanged();
    void pathsChanged();

private:
    void list();
    void rank();

    QString m_folder;
    bool m_active = false;
    QString m_query;
    QStringList m_all;
    QStringList m_best;
    int m_newestRanking = 0;
};

} // namespace coppice
