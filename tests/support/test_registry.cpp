#include "support/test_registry.h"

#include <QFileInfo>
#include <QMap>
#include <QProcessEnvironment>
#include <QTest>

namespace coppice::test {
namespace {

QMap<QString, TestFactory> &factories() {
    static QMap<QString, TestFactory> all;
    return all;
}

} // namespace

bool registerTest(const char *file, TestFactory factory) {
    factories().insert(QFileInfo(QString::fromUtf8(file)).baseName(), factory);
    return true;
}

int runTests(QStringList arguments) {
    // No test may find the user's own servers or keys.
    qputenv("COPPICE_LOCAL_SERVERS", "");
    for (const QString &name : QProcessEnvironment::systemEnvironment().keys())
        if (name.endsWith(u"_API_KEY") || name.endsWith(u"_API_TOKEN"))
            qunsetenv(name.toLocal8Bit());

    const QStringList names = arguments.size() > 1 ? QStringList{arguments.takeAt(1)} : factories().keys();
    int failures = 0;
    for (const QString &name : names) {
        if (!factories().contains(name))
            qFatal("No test is registered for %s.cpp", qUtf8Printable(name));
        failures += QTest::qExec(factories().value(name)().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

} // namespace coppice::test
