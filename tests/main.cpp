#include "support/test_registry.h"

#ifdef QT_GUI_LIB
#include <QGuiApplication>
using Application = QGuiApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

int main(int argc, char **argv) {
    const Application application(argc, argv);
    return coppice::test::runTests(Application::arguments());
}
