#include "window_stage.h"

#include "ui/host/main_window.h"

#include <QGuiApplication>
#include <QQuickWindow>

namespace coppice::demo {

Result<void> playInWindow(Director &director, bool closes) {
    const auto main = MainWindow::open(director.engine(), {director.session(), demoLabel.toString()});
    if (!main)
        return failure(main.error());
    QQuickWindow &window = (*main)->window();
    const auto showCaption = [&](const QString &title, const QString &caption) {
        window.setProperty("banner", u"%1\n%2. %3"_s.arg(demoLabel, title, caption));
    };
    const auto showCosts = [&] {
        window.property("shell").value<QObject *>()->setProperty("page", u"costs"_s);
        showCaption(u"Costs"_s, u"Every request is in the ledger. That was all: look around. Nothing is kept."_s);
        if (closes)
            QGuiApplication::quit();
    };

    QObject::connect(&director, &Director::sceneBegan, &window, showCaption);
    QObject::connect(&director, &Director::finished, &window, [&] {
        if (director.outcome())
            QTimer::singleShot(closes ? 0 : 3000, &window, showCosts);
        else
            QGuiApplication::quit();
    });
    director.start();
    QGuiApplication::exec();
    return director.outcome();
}

} // namespace coppice::demo
