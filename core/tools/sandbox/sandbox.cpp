#include "tools/sandbox/sandbox.h"

#include "tools/files/file_io.h"
#include "tools/sandbox/exposure.h"
#include "tools/shell/process_group.h"

#include <QDir>
#include <QMutex>
#include <QRegularExpression>

namespace coppice {
namespace {

using Mounts = QMap<QString, QStringList>; // by where they go, so parents come first

QStringList confinement(bool network) {
    QStringList arguments{"--die-with-parent", "--unshare-all", "--cap-drop", "ALL"};
    if (network)
        arguments += u"--share-net"_s;
    return arguments;
}

Mounts systemMounts() {
    // /run holds the sockets of the desktop, of agents with keys, and of daemons that act for whoever asks.
    return {{"/", {"--ro-bind", "/"}}, {"/dev", {"--dev"}}, {"/proc", {"--proc"}}, {"/run", {"--tmpfs"}}};
}

QStringList argumentsOf(const Mounts &mounts) {
    QStringList arguments;
    for (const auto &[place, how] : mounts.asKeyValueRange())
        arguments << how << place;
    return arguments;
}

QStringList mountOf(const QString &path, Access access, const QString &emptyFile) {
    if (access != Access::Hidden)
        return {access == Access::Writable ? "--bind" : "--ro-bind", path};
    return QFileInfo(path).isDir() ? QStringList{"--tmpfs"} : QStringList{"--ro-bind", emptyFile};
}

// An earlier command may have left a link where bubblewrap is about to make a mount point.
void clearWayTo(const QString &top, const QString &below) {
    QString path = top;
    for (const QString &part : below.split(u'/', Qt::SkipEmptyParts)) {
        path += u'/' + part;
        if (QFileInfo(path).isSymLink())
            QFile::remove(path);
    }
}

Result<void> makePrivateFolders(const QMap<QString, QString> &privateFolders, const Mounts &mounts) {
    for (const auto &[place, folder] : privateFolders.asKeyValueRange()) {
        const auto made =
            makeOwnersFolder(QFileInfo(folder).path()).and_then([&path = folder] { return makeOwnersFolder(path); });
        if (!made)
            return made;
        for (const QString &mount : mounts.keys())
            if (isAtOrBelow(mount, place))
                clearWayTo(folder, mount.mid(place.size()));
    }
    return {};
}

Utf8 hintAfterFailure(const Utf8 &output) {
    static const QRegularExpression blocked(
        u"read-only file system|permission denied|not permitted|resource busy|network is unreachable|resolve host|"
        u"name resolution|connection refused|failed to connect|EAI_AGAIN|ENOTFOUND|EROFS|^bwrap:"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    return blocked.match(QString::fromUtf8(tailOf(output, 8192))).hasMatch() ? promptText(u"sandbox-hint.md"_s)
                                                                             : Utf8();
}

} // namespace

Result<QString> findSandbox(const ToolSettings &settings) {
    if (!settings.sandbox)
        return failure(ErrorCode::BadSettings, u"it is turned off in the settings"_s);
    QString program = settings.bubblewrap.isEmpty() ? systemProgram(u"bwrap"_s) : settings.bubblewrap;
    if (!QFile::exists(program))
        return failure(ErrorCode::NotFound, u"bubblewrap is not installed"_s);

    static QMutex mutex;
    static QString proven;
    const QMutexLocker lock(&mutex);
    if (program == proven)
        return program;
    QProcess trial;
    trial.start(program, confinement(false) + argumentsOf(systemMounts()) + QStringList{"/bin/sh", "-c", ":"});
    if (trial.waitForFinished(10'000) && trial.exitStatus() == QProcess::NormalExit && trial.exitCode() == 0)
        return proven = program;
    const QString complaint = excerptOf(toValidUtf8(trial.readAllStandardError()), 200);
    return failure(ErrorCode::BadSettings, u"bubblewrap does not work on this system (%1)"_s.arg(
                                               complaint.isEmpty() ? u"it gives no reason"_s : complaint));
}

Launch sandboxed(Launch launch, const QString &program, const WorkFolder &folder, const ToolSettings &settings,
                 const QString &scratch) {
    const QString emptyFile = scratch + u"/empty"_s;
    const QMap<QString, QString> privateFolders{{"/tmp", scratch + u"/tmp"_s}, {"/var/tmp", folder.cacheFolder()}};
    Mounts mounts = systemMounts();
    for (const auto &[place, source] : privateFolders.asKeyValueRange())
        mounts[place] = QStringList{"--bind", source};
    if (const QString resolver = realPath(u"/etc/resolv.conf"_s); settings.network && resolver.startsWith("/run/"_L1))
        mounts[resolver] = QStringList{"--ro-bind-try", resolver};
    const Exposure exposure(folder, settings);
    for (const auto &[path, access] : exposure.areas().asKeyValueRange())
        if (access == Access::Writable || !mounts.contains(path))
            mounts[path] = mountOf(path, access, emptyFile);

    // Bubblewrap must outlive a Stop's SIGTERM, or it would kill the command before that has cleaned up.
    const QString env = systemProgram(u"env"_s);
    launch.arguments =
        QStringList{"--ignore-signal=TERM", program} + confinement(settings.network) + argumentsOf(mounts) +
        QStringList{"--chdir", launch.folder, "--", env, "--default-signal=TERM", launch.program} + launch.arguments;
    launch.program = env;
    for (const char *name :
         {"DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "SSH_AUTH_SOCK", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"})
        launch.environment.remove(QLatin1StringView(name));
    launch.environment.insert(u"TMPDIR"_s, u"/tmp"_s);
    launch.environment.insert(u"XDG_CACHE_HOME"_s, u"/var/tmp/cache"_s);
    launch.environment.insert(u"CCACHE_DIR"_s, u"/var/tmp/cache/ccache"_s);
    launch.environment.insert(u"npm_config_cache"_s, u"/var/tmp/cache/npm"_s);
    launch.prepare = [=] {
        return makePrivateFolders(privateFolders, mounts).map([&] {
            (void)QFile(emptyFile).open(QIODevice::WriteOnly);
        });
    };
    launch.explainFailure = hintAfterFailure;
    return launch;
}

std::optional<QString> scratchFile(const QString &scratch, const QString &path) {
    if (!isAtOrBelow(path, u"/tmp"_s))
        return {};
    const QString real = realPath(scratch + path);
    return isAtOrBelow(real, realPath(scratch)) && QFileInfo(real).isFile() ? std::optional(real) : std::nullopt;
}

} // namespace coppice
