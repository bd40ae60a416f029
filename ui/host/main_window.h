#pragma once

#include "ui/host/preferences.h"
#include "ui/host/view_engine.h"
#include "ui/workspace/workspace.h"

class QQuickWindow;

namespace coppice {

struct WindowOptions {
    SessionId session = 0; // to show at first; by default the one that was on show last
    QString banner;        // a line above everything else, such as the demo's label
};

// The whole window, for any program that has an engine. The engine must outlive it.
class MainWindow {
public:
    static Result<std::unique_ptr<MainWindow>> open(EngineThread &engine, const WindowOptions &options = {});
    ~MainWindow();

    Workspace &workspace() { return m_workspace; }
    Preferences &preferences() { return m_preferences; }
    QQuickWindow &window() const { return *m_window; }

private:
    explicit MainWindow(EngineThread &engine);
    void resume(SessionId session);

    Workspace m_workspace;
    Preferences m_preferences;
    ViewEngine m_views;
    std::unique_ptr<QObject> m_prelude;
    std::unique_ptr<QQuickWindow> m_window;
};

} // namespace coppice
