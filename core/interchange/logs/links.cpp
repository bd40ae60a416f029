#include "interchange/logs/links.h"

#include <ranges>

namespace coppice::logs {

void Links::add(const Hash &id, const Hash &parent, qint64 lineNumber) {
    if (id != Hash() && !m_byId.contains(id))
        m_byId.insert(id, m_lines.size());
    m_lines += {parent, lineNumber};
}

void Links::addFollowing(const Hash &id) {
    add(id, {}, 0);
    m_lines.last().parent = m_lines.size() - 2;
}

QList<qsizetype> Links::arrange(Problems &problems) {
    QList<qsizetype> order;
    order.reserve(m_lines.size());
    QList<qsizetype> climbed;
    for (qsizetype first = 0; first < m_lines.size(); ++first) {
        if (m_lines.at(first).state == Line::State::Loose) {
            climbed.clear();
            climbFrom(first, climbed, problems);
            for (const auto line : climbed | std::views::reverse) {
                m_lines[line].state = Line::State::Placed;
                order += line;
            }
        }
    }
    return order;
}

// Gathers `first` and its ancestors, as far as they are not yet placed. All lines before `first` are.
void Links::climbFrom(qsizetype first, QList<qsizetype> &climbed, Problems &problems) {
    for (qsizetype at = first; at != none && m_lines.at(at).state != Line::State::Placed; at = m_lines.at(at).parent) {
        Line &line = m_lines[at];
        if (line.state == Line::State::Climbing) {
            problems.add(line.number, u"An entry descends from itself; it now follows the entry before it."_s);
            line.parent = first - 1;
            while (climbed.last() != at)
                m_lines[climbed.takeLast()].state = Line::State::Loose;
            break;
        }
        line.state = Line::State::Climbing;
        climbed += at;
        if (line.parentId == Hash())
            continue;
        line.parent = find(line.parentId);
        if (line.parent == none) {
            problems.add(line.number,
                         first > 0 ? u"An entry's parent is missing; it now follows the entry before it."_s
                                   : u"The first entry's parent is not in this file, so the session begins here."_s);
            line.parent = first - 1;
        }
    }
}

} // namespace coppice::logs
