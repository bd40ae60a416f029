#pragma once

#include "ui/transcript/passage.h"

namespace coppice {

class SessionViewModel;

// The stretch of a path whose bodies are in memory. However long the path, that is a few screens' worth.
class PathWindow : public QObject {
    Q_OBJECT

public:
    PathWindow(SessionViewModel &session, QObject *parent);

    const QList<EntryId> &path() const { return m_path; }
    QList<Passage> &passages() { return m_passages; }
    // Places in the path.
    qsizetype first() const { return m_first; }
    qsizetype end() const { return m_end; }
    bool reachesEnd() const { return m_end == m_path.size(); }
    // While it is, the passages are those of the place or the path before.
    bool isMoving() const { return m_moving; }
    bool isLoading() const { return m_moving || m_extending; }

    // Loads what lies around a place of `path`.
    void moveTo(const QList<EntryId> &path, qsizetype place);
    // Keeps what `path` shares with the present one, and loads what follows.
    void turnInto(const QList<EntryId> &path);
    // The path grew by an entry that is at hand.
    void append(const EntryPtr &entry);

    void extendBack();
    void extendOn();
    void dropFirst(qsizetype passages);
    void dropLast(qsizetype passages);

signals:
    void moved(coppice::EntryId target);
    void turned();
    void extendedBack();
    void extendedOn();
    void failed(const QString &reason);

private:
    bool isResult(qsizetype place) const;
    // The far edge of one load that starts at `place`; it never parts a call from its result.
    qsizetype edgeBefore(qsizetype place) const;
    qsizetype edgeAfter(qsizetype place) const;
    void load(qsizetype first, qsizetype end, std::function<void(const QList<Passage> &)> use);

    SessionViewModel &m_session;
    QList<EntryId> m_path;
    QList<Passage> m_passages;
    qsizetype m_first = 0;
    qsizetype m_end = 0;
    int m_version = 0;
    bool m_moving = false;
    bool m_extending = false;
};

} // namespace coppice
