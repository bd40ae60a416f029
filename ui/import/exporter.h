#pragma once

#include "ui/costs/record_list.h"
#include "ui/workspace/workspace.h"

#include <QFuture>
#include <QUrl>

namespace coppice {

struct ExportChoice {
    Q_GADGET
    Q_PROPERTY(QString format MEMBER format)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString purpose MEMBER purpose)

public:
    QString format;
    QString label;
    QString purpose;
};

// Writes a session, or the whole store, to a file on a worker.
class Exporter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace MEMBER m_workspace NOTIFY workspaceChanged REQUIRED)
    Q_PROPERTY(coppice::RecordList *formats READ formats CONSTANT)

public:
    explicit Exporter(QObject *parent = nullptr);

    RecordList *formats() { return &m_formats; }
    // Both name a file in the user's documents that does not exist yet.
    Q_INVOKABLE QUrl suggestExport(const QString &title, const QString &format) const;
    Q_INVOKABLE QUrl suggestBackup() const;

    Q_INVOKABLE void exportSession(int session, const QString &format, const QUrl &file);
    Q_INVOKABLE void backUp(const QUrl &file);

signals:
    void workspaceChanged();
    void ended(const QString &message);

private:
    void report(const QFuture<Result<void>> &writing, const QString &success);

    Workspace *m_workspace = nullptr;
    RecordList m_formats{ExportChoice::staticMetaObject, this};
};

} // namespace coppice
