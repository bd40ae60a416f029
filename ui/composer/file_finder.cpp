#include "ui/composer/file_finder.h"

#include "base/futures.h"
#include "base/text.h"

#include <QDir>
#include <QProcess>
#include <QtConcurrentRun>

namespace coppice {
namespace {

std::optional<QStringList> filesKnownToGit(const QString &folder) {
    QProcess git;
    git.setWorkingDirectory(folder);
    // A repository's own configuration could name a program as its monitor.
    git.start(u"git"_s, {u"-c"_s, u"core.fsmonitor=false"_s, u"ls-files"_s, u"-z"_s, u"--cached"_s, u"--others"_s,
                         u"--exclude-standard"_s});
    if (!git.waitForFinished(3000) || git.exitCode() != 0)
        return std::nullopt;
    return QString::fromUtf8(git.readAllStandardOutput()).split(QChar::Null, Qt::SkipEmptyParts);
}

// Level by level, so that the limit cuts off the deepest files.
QStringList filesByWalking(const QString &folder) {
    constexpr qsizetype mostEntries = 20'000;
    const QDir root(folder);
    QStringList files;
    QStringList folders{folder};
    for (qsizetype at = 0; at < folders.size() && files.size() + folders.size() < mostEntries; ++at) {
        for (const QFileInfo &entry : QDir(folders[at]).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
            if (!entry.isDir())
                files += root.relativeFilePath(entry.filePath());
            else if (!entry.isSymLink() && entry.fileName() != u"node_modules")
                folders += entry.filePath();
        }
    }
    return files;
}

// Lower is better.
std::optional<int> rankOfPath(QStringView path, QStringView query) {
    const QStringView name = path.mid(path.lastIndexOf(u'/') + 1);
    if (name.startsWith(query, Qt::CaseInsensitive))
        return 0;
    if (path.contains(query, Qt::CaseInsensitive))
        return name.contains(query, Qt::CaseInsensitive) ? 1 : 2;
    qsizetype at = -1;
    for (const QChar letter : query) {
        at = path.indexOf(letter, at + 1, Qt::CaseInsensitive);
        if (at < 0)
            return std::nullopt;
    }
    return 3;
}

} // namespace

QStringList filesBelow(const QString &folder) {
    const QStringList known = filesKnownToGit(folder).value_or(QStringList());
    return known.isEmpty() ? filesByWalking(folder) : known;
}

QStringList bestPaths(const QStringList &paths, const QString &query, qsizetype limit) {
    std::vector<std::tuple<int, qsizetype, QString>> ranked;
    for (const QString &path : paths)
        if (const auto rank = rankOfPath(path, query))
            ranked.emplace_back(*rank, path.size(), path);
    const auto end = ranked.begin() + std::min(limit, qsizetype(ranked.size()));
    std::partial_sort(ranked.begin(), end, ranked.end());
    QStringList best;
    for (auto row = ranked.begin(); row != end; ++row)
        best += std::get<QString>(*row);
    return best;
}

FileFinder::FileFinder(QObject *parent) : QObject(parent) {
    connect(this, &FileFinder::activeChanged, this, &FileFinder::list);
    connect(this, &FileFinder::queryChanged, this, &FileFinder::rank);
}

void FileFinder::list() {
    m_all.clear();
    m_best.clear();
    emit pathsChanged();
    if (!m_active || m_folder.isEmpty())
        return;
    whenReady(QtConcurrent::run(filesBelow, m_folder), this, [this](const QStringList &files) {
        m_all = files;
        rank();
    });
}

void FileFinder::rank() {
    constexpr qsizetype shown = 8;
    if (!m_active)
        return;
    whenReady(QtConcurrent::run(bestPaths, m_all, m_query, shown), this,
              [this, ranking = ++m_newestRanking](const QStringList &best) {
                  if (ranking != m_newestRanking || !m_active)
                      return;
                  m_best = best;
                  emit pathsChanged();
              });
}

} // namespace coppice
