// Gives each fuzz target its seeds, among which are the inputs that once found a fault.
#include "parsers/parsers.h"

#include <QCoreApplication>
#include <QDir>

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    for (const coppice::fuzz::Target &target : coppice::fuzz::targets) {
        const QDir folder(QStringLiteral(COPPICE_SOURCE_DIR "/tests/fuzz/seeds/") + QString::fromUtf8(target.seeds));
        const QStringList names = folder.entryList(QDir::Files);
        if (names.isEmpty())
            qFatal("%s has no seeds", target.name);
        for (const QString &name : names) {
            qInfo("%s: %s", target.name, qUtf8Printable(name));
            QFile seed(folder.filePath(name));
            if (!seed.open(QIODevice::ReadOnly))
                qFatal("It cannot be read");
            target.read(seed.readAll());
        }
    }
}
