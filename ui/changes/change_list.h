#pragma once

#include "checkpoints/restore.h"
#include "ui/costs/record_list.h"
#include "ui/session/session_view_model.h"

#include <QPointer>

namespace coppice {

class FileHistory;

struct ChangedFile {
    Q_GADGET
    Q_PROPERTY(QString path MEMBER path)
    Q_PROPERTY(bool created MEMBER created)
    Q_PROPERTY(bool deleted MEMBER deleted)
    Q_PROPERTY(int added MEMBER added)
    Q_PROPERTY(int removed MEMBER removed)
    Q_PROPERTY(bool merged MEMBER merged)
    Q_PROPERTY(bool conflicts MEMBER conflicts)
    Q_PROPERTY(bool uncopied MEMBER uncopied)

public:
    QString path;
    bool created = false;
    bool deleted = false;
    int added = 0; // lines; not counted far down a long list
    int removed = 0;
    bool merged = false; // with a hand edit
    bool conflicts = false;
    bool uncopied = false;
};

// Files that differ, and the diff of the chosen one. All is read on a worker, and reloads that are asked for meanwhile
// become one more.
class ChangeList : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The base of BranchChanges and RestorePlan")
    Q_PROPERTY(coppice::SessionViewModel *session READ session WRITE setSession NOTIFY sourceChanged REQUIRED)
    Q_PROPERTY(bool active MEMBER m_active NOTIFY sourceChanged)
    // Whether lines are counted and a diff is read.
    Q_PROPERTY(bool detailed MEMBER m_detailed NOTIFY sourceChanged)
    Q_PROPERTY(coppice::RecordList *files READ files CONSTANT)
    Q_PROPERTY(bool loaded READ isLoaded NOTIFY changed)
    Q_PROPERTY(QString error READ error NOTIFY changed)
    Q_PROPERTY(int chosen READ chosen WRITE choose NOTIFY chosenChanged)
    Q_PROPERTY(QString diff READ diff NOTIFY diffChanged)

public:
    explicit ChangeList(QObject *parent = nullptr);

    SessionViewModel *session() const { return m_session; }
    // Only once.
    void setSession(SessionViewModel *session);
    RecordList *files() { return &m_rows; }
    bool isLoaded() const { return m_loaded; }
    QString error() const { return m_error; }
    int chosen() const { return m_chosen; }
    void choose(int row);
    QString diff() const { return m_diff; }

    Q_INVOKABLE void reload();

signals:
    void sourceChanged();
    void changed();
    void chosenChanged();
    void diffChanged();

protected:
    struct Found {
        QList<RestoredFile> files;
        std::function<void()> show; // the only part of a query that may touch the view-model
    };
    using Query = std::function<Result<Found>(FileHistory &, const Tree &)>;

    virtual Query query() = 0;
    virtual void receive(const event::Event &event);
    const QList<RestoredFile> &found() const { return m_found; }

private:
    void start();
    void show(const Found &found, const QList<ChangedFile> &rows);
    void showDiff(const QString &diff);

    QPointer<SessionViewModel> m_session;
    bool m_active = true;
    bool m_detailed = true;
    bool m_busy = false;
    bool m_outdated = false;
    bool m_loaded = false;
    QString m_error;
    QList<RestoredFile> m_found;
    RecordList m_rows{ChangedFile::staticMetaObject, this};
    int m_chosen = -1;
    QString m_diff;
};

} // namespace coppice
