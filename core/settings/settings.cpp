#include "settings/settings.h"

#include "settings/service_table.h"
#include "settings/settings_file.h"

#include <QDir>

namespace coppice {
namespace {

QString folderPrefix(const QString &folder) {
    const QString real = QFileInfo(folder).canonicalFilePath();
    const QString clean = real.isEmpty() ? QDir::cleanPath(folder) : real;
    return clean.endsWith(u'/') ? clean : clean + u'/';
}

} // namespace

Settings Settings::forFolder(const QString &folder) const {
    const Settings *innermost = this;
    qsizetype depth = 0;
    for (const auto &[projectFolder, project] : projects.asKeyValueRange()) {
        const QString prefix = folderPrefix(projectFolder);
        if (!folder.isEmpty() && prefix.size() > depth && folderPrefix(folder).startsWith(prefix)) {
            innermost = project.get();
            depth = prefix.size();
        }
    }
    Settings found = *innermost;
    found.catalogue = catalogue;
    found.projects = projects;
    return found;
}

std::optional<Prices> Settings::pricesOf(const QString &service, const QString &modelId) const {
    if (const std::optional<Rates> own = prices ? prices : models.value(modelId).prices)
        return Prices{.rates = *own};
    if (serviceNamed(service).place == Service::Place::Local)
        return Prices();
    return catalogue.pricesOf(service, modelId);
}

QStringList Settings::keyVariables() const {
    QStringList names;
    for (const ServerSettings &server : servers)
        if (!server.keyVariable.isEmpty())
            names += server.keyVariable;
    return names;
}

Result<Settings> loadSettings(const Home &home, const QStringList &overrides) {
    auto settings =
        SettingsFile::read(home).and_then([&](const SettingsFile &file) { return file.settings(overrides); });
    if (settings)
        settings->catalogue = Catalogue(home);
    return settings;
}

} // namespace coppice
