#pragma once

#include "ui/changes/change_list.h"

namespace coppice {

// How the files at the entry on show differ from those at the start, before its last turn, or on another branch.
class BranchChanges : public coppice::ChangeList {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QStringList baselines READ baselines NOTIFY baselinesChanged)
    Q_PROPERTY(int baseline READ baseline WRITE setBaseline NOTIFY baselineChanged)

public:
    using ChangeList::ChangeList;

    QStringList baselines() const;
    int baseline() const;
    void setBaseline(int index);

signals:
    void baselinesChanged();
    void baselineChanged();

private:
    struct Rival {
        EntryId tip = noEntry;
        QString name;

        bool operator==(const Rival &) const = default;
    };

    Query query() override;
    void findRivals();
    void takeRivals(const QList<Rival> &rivals);

    QList<Rival> m_rivals;
    EntryId m_against = noEntry; // a rival's tip
    bool m_lastTurnOnly = false;
};

} // namespace coppice
