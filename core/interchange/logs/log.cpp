#include "interchange/logs/log.h"

#include <array>

namespace coppice::logs {

QString nameOf(Format format) {
    static const std::array names{u"pi"_s, u"Claude Code"_s, u"Codex"_s, u"Coppice"_s};
    return names.at(static_cast<size_t>(format));
}

QString Problem::toString() const {
    const QString place = line > 0 ? u"%1:%2"_s.arg(path, QString::number(line)) : path;
    const QString others = count > 1 ? u" (%1 times)"_s.arg(count) : QString();
    return u"%1: %2%3"_s.arg(place, message, others);
}

} // namespace coppice::logs
