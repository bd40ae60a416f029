#include "checkpoints/scan.h"

#include "checkpoints/disk.h"
#include "checkpoints/ignore_rules.h"
#include "checkpoints/listing.h"
#include "tools/files/folder_entries.h"

#include <QDateTime>
#include <QFile>
#include <QtConcurrentMap>

#include <atomic>
#include <climits>
#include <fcntl.h>
#include <ranges>
#include <sys/stat.h>
#include <unistd.h>

namespace coppice {
namespace {

using FileState = ListedFile::State;

// Each with its name, and with a mode that says only whether it is a folder.
std::vector<ListedFile> namesIn(DIR *folder) {
    std::vector<ListedFile> files;
    forEachEntry(folder, [&](std::string_view name, bool isFolder) {
        if (name != ".git")
            files.push_back({.name = std::string(name), .version = {.mode = isFolder ? S_IFDIR : 0U}});
    });
    std::ranges::sort(files, {}, &ListedFile::name);
    return files;
}

// One folder to look into, and what was found there.
struct FolderVisit {
    QByteArray path;
    IgnoreRules rules;

    int error = 0;
    std::optional<Listing> changed;
    std::vector<FolderVisit> below;
};

// Looks at everything first and copies afterwards, so that a folder beyond the limits is refused quickly.
class Scan {
public:
    Scan(const ScannedFolder &folder, const CheckpointStore &store, Listings known, std::stop_token stop)
        : m_folder(folder), m_store(store), m_known(std::move(known)), m_stop(std::move(stop)) {}

    Result<Listings> run() {
        if (const Result<void> listed = listAll(); !listed)
            return failure(listed.error());
        if (isTooLarge())
            return failure(ErrorCode::BadInput,
                           u"The folder holds more than %1 files or %2 MB that no .gitignore leaves out."_s
                               .arg(m_folder.limits.files)
                               .arg(m_folder.limits.totalBytes >> 20));
        for (const QByteArray &path : m_known.keys())
            if (!m_found.contains(path))
                m_changed.emplace_back(path, std::nullopt);
        while (!m_changed.empty() && !m_stop.stop_requested())
            if (const Result<void> stored = m_store.atomically([this] { return storeSome(); }); !stored)
                return failure(stored.error());
        return m_stop.stop_requested() ? failure(ErrorCode::Cancelled) : Result<Listings>(m_found);
    }

private:
    bool isTooLarge() const { return m_files > m_folder.limits.files || m_bytes > m_folder.limits.totalBytes; }
    bool shouldEnd() const { return isTooLarge() || m_stop.stop_requested(); }

    // Level by level, and each level on every core.
    Result<void> listAll() {
        const OpenFolder top = openFolder(AT_FDCWD, m_folder.path.constData());
        if (!top)
            return unreadable({}, errno);
        std::vector<FolderVisit> level{{"/", IgnoreRules::around(m_folder.path)}};
        while (!level.empty() && !shouldEnd()) {
            QtConcurrent::blockingMap(level, [&](FolderVisit &visit) { list(::dirfd(top.get()), visit); });
            for (FolderVisit &visit : std::exchange(level, {})) {
                if (visit.error == ENOENT)
                    continue;
                if (visit.error != 0)
                    return unreadable(visit.path, visit.error);
                m_found.insert(visit.path, m_known.value(visit.path));
                if (visit.changed)
                    m_changed.emplace_back(visit.path, std::move(visit.changed));
                std::ranges::move(visit.below, std::back_inserter(level));
            }
        }
        return {};
    }

    Result<void> unreadable(const QByteArray &path, int error) const {
        return failure(ErrorCode::NotFound,
                       u"Cannot read %1: %2."_s.arg(QFile::decodeName(m_folder.path + path), qt_error_string(error)));
    }

    void list(int top, FolderVisit &visit) {
        if (shouldEnd())
            return;
        const OpenFolder folder = openFolder(top, ('.' + visit.path.chopped(1)).constData());
        if (!folder) {
            visit.error = errno;
            return;
        }
        IgnoreRules &rules = visit.rules;
        const QByteArray knownBytes = m_known.value(visit.path);
        const Listing known = Listing::from(knownBytes);
        Listing listing{.files = namesIn(folder.get())};
        if (listing.find(".gitignore"))
            rules.read(m_folder.path + visit.path + ".gitignore");
        listing.rules = rules.fingerprint();

        for (ListedFile &file : listing.files) {
            if (shouldEnd())
                return;
            const ListedFile *old = known.find(file.name);
            const bool isFolder = S_ISDIR(file.version.mode);
            const bool isDecided = old && known.rules == listing.rules && S_ISDIR(old->version.mode) == isFolder;
            if (isDecided ? old->state == FileState::Ignored : rules.ignores(file.name.c_str(), isFolder))
                file.state = FileState::Ignored;
            else if (isFolder)
                file.state = admit(folder.get(), visit, file.name.c_str());
            else
                inspect(folder.get(), file, old);
        }
        if (std::ranges::any_of(listing.files, awaitsCopy) || listing.bytes() != knownBytes)
            visit.changed = std::move(listing);
    }

    FileState admit(DIR *parent, FolderVisit &visit, const char *name) {
        ++m_files;
        const QByteArray path = m_folder.path + visit.path + name;
        if (path.size() + NAME_MAX >= PATH_MAX || ::faccessat(::dirfd(parent), name, R_OK | X_OK, 0) != 0 ||
            m_folder.leftOut.contains(path))
            return FileState::Skipped;
        visit.below.push_back({visit.path + name + '/', visit.rules.within(name)});
        return FileState::Folder;
    }

    void inspect(DIR *folder, ListedFile &file, const ListedFile *old) {
        struct stat status{};
        ++m_files;
        if (::fstatat(::dirfd(folder), file.name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !(S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) || status.st_size > m_folder.limits.fileBytes)
            return;
        m_bytes += status.st_size;
        file.state = FileState::Kept;
        file.stamp = stampOf(status, m_startedAt);
        if (old && file.stamp != 0 && file.stamp == old->stamp)
            file.version = old->version;
    }

    static bool awaitsCopy(const ListedFile &file) { return file.state == FileState::Kept && !file.version.exists(); }

    // One transaction's worth, since another session may want to write too.
    Result<void> storeSome() {
        constexpr qint64 batchBytes = qint64{8} << 20;
        for (m_copiedBytes = 0; !m_changed.empty() && m_copiedBytes < batchBytes; m_changed.pop_back()) {
            auto &[path, listing] = m_changed.back();
            if (listing) {
                for (ListedFile &file : listing->files | std::views::filter(awaitsCopy)) {
                    if (m_copiedBytes >= batchBytes || m_stop.stop_requested())
                        return {};
                    if (const Result<void> copied = copy(path, file); !copied)
                        return copied;
                }
                m_found.insert(path, listing->bytes());
            }
            if (const Result<void> stored = m_store.putListing(path, m_found.value(path)); !stored)
                return stored;
        }
        return {};
    }

    Result<void> copy(const QByteArray &path, ListedFile &file) {
        const Result<DiskFile> read = readDiskFile(m_folder.path + path + file.name.c_str(), m_folder.limits.fileBytes);
        if (!read || read->mode == 0) {
            file = {.name = file.name, .state = FileState::Skipped};
            return {};
        }
        m_copiedBytes += read->bytes.size();
        return keepFile(m_store, *read).map([&](const FileVersion &version) { file.version = version; });
    }

    const ScannedFolder &m_folder;
    const CheckpointStore &m_store;
    Listings m_known;
    std::stop_token m_stop;
    qint64 m_startedAt = QDateTime::currentMSecsSinceEpoch();

    Listings m_found;
    std::vector<std::pair<QByteArray, std::optional<Listing>>> m_changed; // with no listing if it is gone
    std::atomic<qint64> m_files = 0;
    std::atomic<qint64> m_bytes = 0;
    qint64 m_copiedBytes = 0;
};

} // namespace

Result<Listings> scanFolder(const ScannedFolder &folder, const CheckpointStore &store, const std::stop_token &stop) {
    return store.listings().and_then([&](const Listings &known) { return Scan(folder, store, known, stop).run(); });
}

} // namespace coppice
