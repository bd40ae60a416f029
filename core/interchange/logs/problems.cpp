#include "interchange/logs/problems.h"

#include <algorithm>

namespace coppice::logs {
namespace {

constexpr qsizetype mostProblemsOfAFile = 50;

} // namespace

Problems &Problems::add(qint64 line, const QString &message) {
    const auto known = std::ranges::find(m_list, message, &Problem::message);
    if (known != m_list.end())
        ++known->count;
    else if (m_list.size() < mostProblemsOfAFile)
        m_list += {m_path, line, message};
    else if (m_list.size() == mostProblemsOfAFile)
        m_list += {m_path, line, u"Skipped or mended more, for other reasons."_s};
    else
        ++m_list.last().count;
    return *this;
}

void Problems::addUnreadable(const LineReader::Line &line) {
    add(line.span.number, line.tooLong ? u"Skipped a line longer than %1 MiB."_s.arg(longestLine >> 20)
                                       : u"Skipped a line that is not a whole JSON object."_s);
}

void Problems::addUnknown(const LineSpan &line, Json type) {
    if (line.file == ownFile) // another file's troubles are told with that file
        add(line.number, u"Skipped an entry of the unknown type \"%1\"."_s.arg(excerptOf(type.text(), 40)));
}

} // namespace coppice::logs
