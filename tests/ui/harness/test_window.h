#pragma once

#include "engine/engine_thread.h"
#include "engine/rig/strict_model.h"
#include "support/temporary_store.h"
#include "ui/host/main_window.h"

#include <QQuickItem>
#include <QQuickWindow>
#include <QTest>

namespace coppice::test {

// The real window and engine in a home of their own, against a StrictModel, driven by real mouse and key events. Make
// one in each test function: from then on any warning, from QML too, fails that function.
//
// A `name` is an item's objectName, or else its whole text or accessible name. Only what is visible is found, and what
// lies in a popup comes first.
class TestWindow {
public:
    using Where = std::source_location;

    struct Options {
        qint64 contextWindow = 8192;
        QJsonObject settings;   // laid over those that name the scripted model
        bool withModel = true;  // or else it is the first start
        bool withFolder = true; // new sessions work in `folder`
        QSize size{1280, 820};
    };

    TestWindow() : TestWindow(Options()) {}
    explicit TestWindow(const Options &options);
    ~TestWindow() { quit(); }

    // Ends the window and the engine, and starts both afresh.
    void reopen();
    void quit();

    EngineThread &engine() const { return *m_engine; }
    Workspace &workspace() const { return m_main->workspace(); }
    Preferences &preferences() const { return m_main->preferences(); }
    QQuickWindow &window() const { return m_main->window(); }
    // The one on show.
    SessionViewModel &session() const;
    // Shows a session that was put in `store`.
    void open(SessionId session);

    QList<QQuickItem *> visibleItems() const;
    QQuickItem *find(const QString &name) const;
    // Waits for it.
    QQuickItem *item(const QString &name, Where where = Where::current()) const;
    // Whether any visible text holds `text` just now.
    bool shows(const QString &text) const;
    void waitForText(const QString &text, Where where = Where::current()) const;
    void waitUntil(const std::function<bool()> &condition, Where where = Where::current()) const;
    // Until the layouts have settled and a frame is drawn.
    void settle() const;

    void click(const QString &name, Qt::MouseButton button = Qt::LeftButton, Where where = Where::current()) const;
    void click(QQuickItem *item, Qt::MouseButton button = Qt::LeftButton) const;
    void hover(QQuickItem *item) const;
    // Such as "Ctrl+K" or "Return".
    void press(const QString &keys) const;
    void type(const QString &text) const;
    void paste(const QString &text) const;
    // Writes `text` in the composer and presses Enter.
    void send(const QString &text, Where where = Where::current()) const;
    // The same, and waits for the turn to end.
    void say(const QString &text, Where where = Where::current()) const;

    void resize(QSize size) const;
    // If COPPICE_SCREENSHOTS names a folder, saves NAME-THEME-WIDTH.png there, at this size and the smallest.
    void screenshot(const QString &name) const;

    StrictModel model;
    QTemporaryDir home;
    QTemporaryDir folder;
    // A connection of the test's own to the engine's store.
    Store store;

private:
    QPoint centreOf(QQuickItem *item) const;

    std::unique_ptr<EngineThread> m_engine;
    std::unique_ptr<MainWindow> m_main;
};

QString accessibleNameOf(const QQuickItem *item);

} // namespace coppice::test
