#pragma once

#include "ui/changes/change_list.h"

namespace coppice {

// What it would take to give the folder the files of the entry on show.
class RestorePlan : public coppice::ChangeList {
    Q_OBJECT
    QML_ELEMENT
    // There are such files, and the user has not chosen to keep them as they are.
    Q_PROPERTY(bool offered READ isOffered NOTIFY changed)
    Q_PROPERTY(bool restoring READ isRestoring NOTIFY changed)
    Q_PROPERTY(bool undoable READ isUndoable NOTIFY changed)
    Q_PROPERTY(bool cutShort READ isCutShort NOTIFY changed)
    // How many files a restore writes, conflicts aside.
    Q_PROPERTY(int writes READ writes NOTIFY changed)
    Q_PROPERTY(int conflicts READ conflicts NOTIFY changed)

public:
    using ChangeList::ChangeList;

    bool isOffered() const { return !found().isEmpty() && found() != m_declined; }
    bool isRestoring() const { return m_restoring; }
    bool isUndoable() const { return m_lastRestore != LastRestore::None; }
    bool isCutShort() const { return m_lastRestore == LastRestore::CutShort; }
    int writes() const { return int(found().size() - std::ranges::count_if(found(), &RestoredFile::stays)); }
    int conflicts() const { return int(conflictsIn(found()).size()); }

    Q_INVOKABLE void decline();
    Q_INVOKABLE void restore(bool overwriteConflicts);

signals:
    void restored(const QString &message);
    void undone(const QString &message);

private:
    Query query() override;
    void receive(const event::Event &event) override;

    EntryId m_entry = noEntry; // the one that found() is for
    LastRestore m_lastRestore = LastRestore::None;
    QList<RestoredFile> m_declined;
    bool m_restoring = false;
};

} // namespace coppice
