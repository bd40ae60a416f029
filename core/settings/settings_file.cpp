#include "settings/settings_file.h"

#include "settings/settings_keys.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTextStream>

namespace coppice {
namespace {

constexpr qint64 largestSettingsFile = 4'000'000;

QString placeIn(const SettingsFile &file, qsizetype offset) {
    return u"%1, line %2: "_s.arg(file.path).arg(file.text.left(offset).count(u'\n') + 1);
}

// The line is that of the last key of the problem's path, found by looking for each key after the one before.
Error errorIn(const SettingsFile &file, const keys::Problem &problem) {
    qsizetype offset = -1;
    for (const QString &key : problem.path) {
        const QRegularExpression quoted(uR"([".]%1("\s*:|\.))"_s.arg(QRegularExpression::escape(key)));
        offset = std::max(offset, file.text.indexOf(quoted, std::max<qsizetype>(offset, 0)));
    }
    const QString place = offset < 0 ? QString() : placeIn(file, offset);
    return {ErrorCode::BadSettings, u"%1%2 %3."_s.arg(place, problem.path.join(u'.'), problem.text)};
}

Result<void> applyOverride(const QString &override, Settings &settings) {
    if (override.indexOf(u'=') <= 0)
        return failure(ErrorCode::Usage, u"\"%1\" is not KEY=VALUE, such as approve=edits."_s.arg(override));
    const QJsonValue value = keys::valueTyped(override.section(u'=', 1).trimmed());
    if (const auto problem = settingsReader(settings)(QJsonObject{{override.section(u'=', 0, 0).trimmed(), value}}))
        return failure(ErrorCode::Usage, errorIn({}, *problem).message);
    return {};
}

// Reads `object`, which lies at `path` in the file, and then the overrides into `settings`.
Result<void> applyLayer(const SettingsFile &file, const QStringList &path, const QJsonValue &object,
                        const QStringList &overrides, Settings &settings) {
    const auto refuse = [&](const keys::Problem &problem) {
        return failure(errorIn(file, {path + problem.path, problem.text}));
    };
    if (const auto problem = settingsReader(settings)(object))
        return refuse(*problem);
    for (const QString &override : overrides)
        if (const Result<void> applied = applyOverride(override, settings); !applied)
            return applied;
    if (const auto problem = contradictionIn(settings))
        return refuse(*problem);
    return {};
}

// What a project starts from: a cap on a folder must not end at a folder inside it.
Settings settingsAround(const QString &folder, const Settings &all) {
    const Settings *innermost = &all;
    for (const auto &[outer, project] : all.projects.asKeyValueRange())
        if (QString(folder + u'/').startsWith(outer.endsWith(u'/') ? outer : QString(outer + u'/')))
            innermost = project.get();
    Settings around = *innermost;
    around.projects.clear();
    return around;
}

QJsonObject withChange(QJsonObject object, const QStringList &path, const QJsonValue &value) {
    const QString &key = path.first();
    object.remove(path.join(u'.')); // the same setting in its dotted form
    if (path.size() == 1) {
        if (!value.isNull())
            object[key] = value;
    } else if (!value.isNull() || object.contains(key)) {
        object[key] = withChange(object.value(key).toObject(), path.mid(1), value);
    }
    return object;
}

} // namespace

Result<SettingsFile> SettingsFile::readAt(const QString &path) {
    SettingsFile file{.path = path};
    QFile device(file.path);
    if (!device.exists())
        return file;
    if (!QFileInfo(device).isFile()) // a pipe or a device may never end
        return failure(ErrorCode::BadSettings, u"%1 is not a regular file."_s.arg(file.path));
    if (!device.open(QIODevice::ReadOnly))
        return failure(ErrorCode::BadSettings, u"Cannot read %1: %2."_s.arg(file.path, device.errorString()));
    if (device.size() > largestSettingsFile)
        return failure(ErrorCode::BadSettings, u"%1 is over 4 MB, too large for a settings file."_s.arg(file.path));
    file.text = QTextStream(&device).readAll();
    if (file.text.trimmed().isEmpty())
        return file;
    if (const qsizetype unread = file.text.indexOf(QChar::ReplacementCharacter); unread >= 0)
        return failure(ErrorCode::BadSettings, placeIn(file, unread) + u"a letter cannot be read. Save it as UTF-8."_s);

    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(file.text.toUtf8(), &error);
    if (!document.isObject()) {
        const QString cause = document.isArray() ? u"a list stands where an object belongs"_s : error.errorString();
        return failure(ErrorCode::BadSettings,
                       placeIn(file, QString::fromUtf8(file.text.toUtf8().left(error.offset)).trimmed().size()) +
                           cause +
                           u". The file must be one JSON object, with no comments and no comma before a } or ]."_s);
    }
    file.root = document.object();
    return file;
}

Result<Settings> SettingsFile::settings(const QStringList &overrides) const {
    QJsonObject common = root;
    const QJsonValue projects = common.take(u"projects"_s);
    Settings settings{.overrides = overrides};
    if (const Result<void> applied = applyLayer(*this, {}, common, overrides, settings); !applied)
        return failure(applied.error());
    if (!projects.isUndefined() && !projects.isObject())
        return failure(errorIn(*this, {{u"projects"_s}, keys::mismatch(u"an object of folders"_s, projects).text}));

    static const QRegularExpression sharedKeys(
        uR"(^(servers|models|presets|engine|timeoutSeconds|catalogueUrl)(\.|$))"_s);
    QMultiMap<QString, QString> namesByFolder; // which puts a folder before those inside it
    for (const QString &name : projects.toObject().keys()) {
        const QStringList place{u"projects"_s, name};
        QString folder;
        keys::path(folder)(name);
        if (!QDir::isAbsolutePath(folder))
            return failure(errorIn(*this, {place, u"must name a folder by its whole path"_s}));
        if (const QStringList misplaced = projects[name].toObject().keys().filter(sharedKeys); !misplaced.isEmpty())
            return failure(
                errorIn(*this, {place + misplaced.first(1), u"is shared by all projects. Move it to the top"_s}));
        namesByFolder.insert(QDir::cleanPath(folder), name);
    }
    for (const auto &[folder, name] : namesByFolder.asKeyValueRange()) {
        Settings project = settingsAround(folder, settings);
        if (const Result<void> applied = applyLayer(*this, {u"projects"_s, name}, projects[name], overrides, project);
            !applied)
            return failure(applied.error());
        settings.projects[folder] = std::make_shared<Settings>(std::move(project));
    }
    return settings;
}

Result<Settings> SettingsFile::over(Settings below) const {
    return applyLayer(*this, {}, root, below.overrides, below).map([&] { return below; });
}

Result<void> changeSettings(const Home &home, const QList<SettingChange> &changes) {
    Result<SettingsFile> file = SettingsFile::read(home);
    if (const auto before = file.and_then([](const SettingsFile &read) { return read.settings(); }); !before)
        return failure(before.error());
    for (const SettingChange &change : changes)
        file->root = withChange(file->root, change.path, change.value);
    if (const Result<Settings> after = SettingsFile{.root = file->root}.settings(); !after)
        return failure(after.error());

    QDir().mkpath(home.configFolder);
    QSaveFile device(file->path);
    if (device.open(QIODevice::WriteOnly)) // the entry of an MCP server may hold a key
        device.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    if (!device.isOpen() || device.write(QJsonDocument(file->root).toJson()) < 0 || !device.commit())
        return failure(ErrorCode::Storage, u"Cannot write %1: %2."_s.arg(file->path, device.errorString()));
    return {};
}

} // namespace coppice
