#include "settings/home.h"

#include "base/text.h"

#include <QDir>
#include <QStandardPaths>

namespace coppice {

Home Home::fromEnvironment() {
    if (const QString folder = qEnvironmentVariable("COPPICE_HOME"); !folder.isEmpty())
        return in(QDir(folder).absolutePath());
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/coppice"_s,
            QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + u"/coppice"_s};
}

QString Home::storeFile() const {
    return dataFolder + u"/coppice.db"_s;
}

QString Home::settingsFile() const {
    return configFolder + u"/settings.json"_s;
}

} // namespace coppice
