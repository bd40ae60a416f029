#include "test_window.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QSettings>
#include <QSignalSpy>

namespace coppice::test {
namespace {

QStringList textsOf(const QQuickItem *item) {
    return {item->property("text").toString(), accessibleNameOf(item)};
}

// Such a row still counts as visible.
bool isPutByForReuse(const QQuickItem *row) {
    QQuickItem *list = row->parentItem() ? row->parentItem()->parentItem() : nullptr;
    const auto isListsOwn = [](const QObject *child) { return child->inherits("QQuickListViewAttached"); };
    if (!list || !list->property("reuseItems").toBool() || row->property("section").isValid() ||
        row->parentItem() != list->property("contentItem").value<QQuickItem *>() ||
        row == list->property("headerItem").value<QQuickItem *>() ||
        row == list->property("footerItem").value<QQuickItem *>() || std::ranges::none_of(row->children(), isListsOwn))
        return false;
    QQuickItem *there = nullptr;
    QMetaObject::invokeMethod(list, "itemAt", Q_RETURN_ARG(QQuickItem *, there),
                              Q_ARG(double, row->x() + row->width() / 2), Q_ARG(double, row->y() + row->height() / 2));
    return there != row;
}

void collectVisible(QQuickItem *item, QList<QQuickItem *> &found) {
    if (!item->isVisible() || isPutByForReuse(item))
        return;
    found += item;
    for (QQuickItem *child : item->childItems())
        collectVisible(child, found);
}

// A list keeps rows that it has scrolled out of sight.
bool isClippedAway(const QQuickItem *item) {
    const QRectF place = item->mapRectToScene(item->boundingRect());
    for (const QQuickItem *above = item->parentItem(); above && !place.isEmpty(); above = above->parentItem())
        if (above->clip() && !above->mapRectToScene(above->boundingRect()).intersects(place))
            return true;
    return false;
}

// From Qt 6.8 on, a file dialog has a window of its own.
QQuickWindow &frontWindowOf(QQuickWindow &main) {
    for (QWindow *other : QGuiApplication::allWindows())
        if (auto *dialog = qobject_cast<QQuickWindow *>(other); dialog && dialog != &main && dialog->isExposed())
            if (dialog->inherits("QQuickPopupWindow"))
                return *dialog;
    return main;
}

void writeSettings(const Home &home, const QString &baseUrl, const TestWindow::Options &options) {
    QJsonObject settings;
    if (options.withModel)
        settings = {{u"model"_s, u"test/scripted"_s},
                    {u"servers"_s, QJsonObject{{u"test"_s, QJsonObject{{u"baseUrl"_s, baseUrl}}}}}};
    for (const QString &key : options.settings.keys())
        settings[key] = options.settings[key];
    QFile file(home.settingsFile());
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(QJsonDocument(settings).toJson());
}

} // namespace

QString accessibleNameOf(const QQuickItem *item) {
    for (const QObject *child : item->children())
        if (child->inherits("QQuickAccessibleAttached"))
            return child->property("name").toString();
    return {};
}

TestWindow::TestWindow(const Options &options)
    : model(options.contextWindow), store(must(Store::open(Home::in(home.path()).storeFile()))) {
    // Qt 6.4 says that one by itself, when animations start and stop between two frames.
    QTest::failOnWarning(QRegularExpression(u"\\A(?!QUnifiedTimer::stopAnimationDriver: driver is not running)"_s));
    qputenv("QT_QUICK_BACKEND", "software");
    for (const char *logs : {"CLAUDE_CONFIG_DIR", "CODEX_HOME", "PI_CODING_AGENT_SESSION_DIR"})
        qputenv(logs, QFile::encodeName(home.filePath(u"no logs"_s)));
    writeSettings(Home::in(home.path()), model.server.baseUrl(), options);
    {
        QSettings kept(home.filePath(u"window.ini"_s), QSettings::IniFormat);
        kept.setValue("width", options.size.width());
        kept.setValue("height", options.size.height());
        kept.setValue("lastFolder", options.withFolder ? folder.path() : QString());
    }
    reopen();
}

void TestWindow::reopen() {
    quit();
    m_engine = must(EngineThread::start(Home::in(home.path())));
    m_main = must(MainWindow::open(*m_engine));
    window().requestActivate();
    waitUntil([&] { return window().isExposed() && window().isActive(); });
    settle();
}

void TestWindow::quit() {
    m_main.reset();
    m_engine.reset();
}

SessionViewModel &TestWindow::session() const {
    waitUntil([&] { return workspace().current() != nullptr; });
    return *workspace().current();
}

void TestWindow::open(SessionId session) {
    workspace().refreshSessions();
    workspace().openSession(int(session));
    waitUntil([&] { return workspace().current() && workspace().current()->id() == session; });
    settle();
}

QList<QQuickItem *> TestWindow::visibleItems() const {
    QList<QQuickItem *> layers = frontWindowOf(window()).contentItem()->childItems();
    std::ranges::stable_sort(layers, std::greater(), &QQuickItem::z);
    QList<QQuickItem *> found;
    for (QQuickItem *layer : std::as_const(layers))
        collectVisible(layer, found);
    found.removeIf(isClippedAway);
    return found;
}

QQuickItem *TestWindow::find(const QString &name) const {
    const QList<QQuickItem *> items = visibleItems();
    auto found = std::ranges::find(items, name, &QObject::objectName);
    if (found == items.end())
        found = std::ranges::find_if(items, [&](const QQuickItem *item) { return textsOf(item).contains(name); });
    return found == items.end() ? nullptr : *found;
}

QQuickItem *TestWindow::item(const QString &name, Where where) const {
    QQuickItem *found = nullptr;
    waitUntil([&] { return (found = find(name)) != nullptr; }, where);
    return found;
}

bool TestWindow::shows(const QString &text) const {
    return std::ranges::any_of(visibleItems(),
                               [&](const QQuickItem *item) { return textsOf(item).join(u'\n').contains(text); });
}

void TestWindow::waitForText(const QString &text, Where where) const {
    waitUntil([&] { return shows(text); }, where);
}

void TestWindow::waitUntil(const std::function<bool()> &condition, Where where) const {
    const QDeadlineTimer deadline(std::chrono::seconds(30));
    while (!condition()) {
        if (deadline.hasExpired()) {
            screenshot(u"waited-in-vain"_s);
            qFatal("%s:%u: waited in vain.", where.file_name(), where.line());
        }
        QTest::qWait(5);
    }
}

void TestWindow::settle() const {
    QCoreApplication::processEvents();
    QSignalSpy drawn(&window(), &QQuickWindow::frameSwapped);
    window().update();
    drawn.wait(5000);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

QPoint TestWindow::centreOf(QQuickItem *item) const {
    return item->mapToScene(item->boundingRect().center()).toPoint();
}

void TestWindow::click(const QString &name, Qt::MouseButton button, Where where) const {
    waitUntil(
        [&] {
            settle();
            return find(name) && find(name)->isEnabled();
        },
        where);
    click(find(name), button);
}

void TestWindow::click(QQuickItem *item, Qt::MouseButton button) const {
    const QPoint point = centreOf(item);
    QTest::mouseMove(item->window(), point);
    QTest::mouseClick(item->window(), button, {}, point);
    settle();
}

void TestWindow::hover(QQuickItem *item) const {
    QTest::mouseMove(&window(), centreOf(item));
    settle();
}

void TestWindow::press(const QString &keys) const {
    const QKeySequence sequence(keys);
    QVERIFY(sequence.count() == 1 && sequence[0].key() != Qt::Key_unknown);
    QTest::keyClick(&window(), sequence[0].key(), sequence[0].keyboardModifiers());
    if (window().isExposed())
        settle();
}

void TestWindow::type(const QString &text) const {
    for (const QChar letter : text) {
        if (letter.unicode() < 128)
            QTest::keyClick(&window(), letter.toLatin1());
        else
            QTest::sendKeyEvent(QTest::Click, &window(), Qt::Key_unknown, QString(letter), {});
    }
    settle();
}

void TestWindow::paste(const QString &text) const {
    QGuiApplication::clipboard()->setText(text);
    press(u"Ctrl+V"_s);
}

void TestWindow::send(const QString &text, Where where) const {
    if (!item(u"composer"_s, where)->hasActiveFocus())
        click(u"composer"_s);
    if (text.size() > 80 || text.contains(u'\n'))
        paste(text);
    else
        type(text);
    waitUntil([&] { return item(u"send"_s, where)->isEnabled(); }, where);
    press(u"Return"_s);
}

void TestWindow::say(const QString &text, Where where) const {
    bool settled = false;
    const QObject listener;
    QObject::connect(&workspace(), &Workspace::happened, &listener,
                     [&](SessionViewModel *from, const event::Event &event) {
                         settled |= from == workspace().current() && std::holds_alternative<event::Settled>(event);
                     });
    send(text, where);
    waitUntil([&] { return settled; }, where);
    settle();
}

void TestWindow::resize(QSize size) const {
    window().resize(size);
    waitUntil([&] { return window().contentItem()->size() == size; });
    settle();
}

void TestWindow::screenshot(const QString &name) const {
    const QString target = qEnvironmentVariable("COPPICE_SCREENSHOTS");
    if (target.isEmpty())
        return;
    QDir().mkpath(target);
    const QVariant themeBefore = preferences().property("theme");
    const QSize sizeBefore = window().size();
    for (const QSize size : {window().minimumSize(), sizeBefore}) {
        resize(size);
        for (const QString &theme : {u"light"_s, u"dark"_s}) {
            preferences().setProperty("theme", theme);
            QTest::qWait(200); // for code to be coloured
            QVERIFY(window().grabWindow().save(u"%1/%2-%3-%4.png"_s.arg(target, name, theme).arg(size.width())));
        }
    }
    preferences().setProperty("theme", themeBefore);
}

} // namespace coppice::test
