#pragma once

#include "interchange/logs/reader.h"

namespace coppice::logs {

// Makes a sound tree of lines that name their parents, though a parent may come late, be missing or close a cycle.
// Lines are known by their place in the order added.
class Links {
public:
    static constexpr qsizetype none = -1;

    // A line with the zero hash as its parent is a root. Of two lines with one id, children find the first.
    void add(const Hash &id, const Hash &parent, qint64 lineNumber);
    // A line that names no parent, and simply follows the one before.
    void addFollowing(const Hash &id);
    qsizetype find(const Hash &id) const { return m_byId.value(id, none); }

    // Every line, parents first. A line whose parent is missing or descends from it follows the line before it.
    QList<qsizetype> arrange(Problems &problems);
    // Once arranged.
    qsizetype parentOf(qsizetype line) const { return m_lines.at(line).parent; }

private:
    struct Line {
        Hash parentId;
        qint64 number = 0;
        qsizetype parent = none;
        enum class State : quint8 { Loose, Climbing, Placed } state = State::Loose;
    };

    void climbFrom(qsizetype first, QList<qsizetype> &climbed, Problems &problems);

    QList<Line> m_lines;
    QHash<Hash, qsizetype> m_byId;
};

} // namespace coppice::logs
