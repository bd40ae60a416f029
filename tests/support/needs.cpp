#include "support/needs.h"

#include <QDir>
#include <QStandardPaths>

namespace coppice::test {

QString fixturePath(const QString &name) {
    const QString folder = qEnvironmentVariable("COPPICE_FIXTURES");
    const QString path = QDir(folder).absoluteFilePath(name);
    return !folder.isEmpty() && QFileInfo::exists(path) ? QDir::cleanPath(path) : QString();
}

QString programPath(const QString &name) {
    return QStandardPaths::findExecutable(name);
}

QString testModelPath() {
    const QString path = qEnvironmentVariable("COPPICE_TEST_MODEL");
    return QFileInfo::exists(path) ? path : QString();
}

} // namespace coppice::test
