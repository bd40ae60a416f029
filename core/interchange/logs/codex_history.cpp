#include "interchange/logs/codex_history.h"

#include <QDir>
#include <QDirIterator>

namespace coppice::logs {
namespace {

bool isPartOfDate(const QString &name) {
    return name.size() <= 4 && name.toInt() > 0;
}

// A rollout's file is "rollout-TIME-THREAD.jsonl", or "rollout-TIME-THREAD_ROLLOUT.jsonl" if it is not the thread's
// first.
QString rolloutBelow(const QString &folder, const QString &rollout) {
    for (QDirIterator below(folder, QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks);
         below.hasNext();) {
        QString path = below.next();
        if (path.endsWith(rollout + u".jsonl"_s) || path.endsWith(rollout + u".jsonl.zst"_s))
            return path;
        if (isPartOfDate(below.fileName()))
            if (QString found = rolloutBelow(path, rollout); !found.isEmpty())
                return found;
    }
    return {};
}

} // namespace

std::optional<HistoryBase> historyBaseOf(Json header) {
    const Json base = header["payload"]["history_base"];
    if (base["thread_id"].view().empty())
        return std::nullopt;
    return HistoryBase{base["thread_id"].string(), base["end_ordinal_exclusive"].count()};
}

QString findRollout(const QString &rollout, const QString &neighbour) {
    // The nearest first: the same day, month and year, and then both of Codex's folders.
    QDir folder = QFileInfo(neighbour).absoluteDir();
    QStringList places{folder.path()};
    while (isPartOfDate(folder.dirName()) && folder.cdUp())
        places += folder.path();
    places << folder.filePath(u"../sessions"_s) << folder.filePath(u"../archived_sessions"_s);
    for (const QString &place : std::as_const(places))
        if (const QString found = rolloutBelow(place, rollout); !found.isEmpty())
            return QDir::cleanPath(found);
    return {};
}

} // namespace coppice::logs
