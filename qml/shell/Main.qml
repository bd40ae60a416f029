pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Coppice

T.ApplicationWindow {
    id: root

    required property Workspace workspace
    required property Preferences preferences
    required property string banner
    readonly property Shell shell: Shell {
        workspace: root.workspace
        preferences: root.preferences
    }

    function rememberFrame(): void {
        if (root.visibility !== Window.Windowed && root.visibility !== Window.Maximized)
            return;
        root.preferences.maximised = root.visibility === Window.Maximized;
        if (root.preferences.maximised)
            return;
        root.preferences.width = root.width;
        root.preferences.height = root.height;
    }

    // The size is known before any pane is made, so that each is laid out once.
    width: Math.max(root.minimumWidth, root.preferences.width)
    height: Math.max(root.minimumHeight, root.preferences.height)
    minimumWidth: 900
    minimumHeight: 600
    title: root.workspace.current?.title ?? ""
    color: Theme.canvas
    // For Qt's own file dialogs, which stand in where the desktop offers none.
    font.family: Theme.family
    font.pixelSize: Theme.controlSize
    palette {
        window: Theme.panel
        windowText: Theme.text
        base: Theme.canvas
        light: Theme.canvas
        text: Theme.text
        placeholderText: Theme.textMuted
        button: Theme.panel
        buttonText: Theme.text
        highlight: Theme.selected
        highlightedText: Theme.text
        mid: Theme.divider
        dark: Theme.outline
    }
    onActiveChanged: {
        root.workspace.attention.windowActive = root.active;
        if (root.active && !root.shell.sessions.loading)
            root.shell.sessions.reload(); // the command line may have added some
    }
    onWidthChanged: Actions.later(root.rememberFrame)
    onHeightChanged: Actions.later(root.rememberFrame)
    onClosing: close => close.accepted = overlays.allowsQuitting()
    Component.onCompleted: {
        // This ends the bindings: from here on the preferences follow the window.
        root.width = root.width;
        root.height = root.height;
        root.visibility = root.preferences.maximised ? Window.Maximized : Window.Windowed;
    }

    Connections {
        function onFrameSwapped(): void {
            if (!root.shell.sessions.loading && (root.workspace.wantedSession === 0 || root.workspace.current))
                Actions.later(() => root.shell.hasDrawn = true);
        }

        target: root
        enabled: !root.shell.hasDrawn
    }
    LogDropArea {
        anchors.fill: parent
        logImport: root.shell.logImport
    }
    Lazy {
        id: bannerLine

        width: root.width
        active: root.banner !== ""
        sourceComponent: Rectangle {
            implicitHeight: bannerText.implicitHeight + Theme.spaceMedium
            color: Theme.wash(Theme.accent)

            Divider {
                anchors.bottom: parent.bottom
                width: parent.width
            }
            TextLabel {
                id: bannerText

                anchors.fill: parent
                horizontalAlignment: Text.AlignHCenter
                text: root.banner
                color: Theme.accent
            }
        }
    }
    Panes {
        id: panes

        y: bannerLine.height
        width: root.width
        height: importLine.y - bannerLine.height
        shell: root.shell
    }
    Lazy {
        id: importLine

        y: root.height - importLine.height - (statusBar.visible ? statusBar.height : 0)
        width: root.width
        active: root.shell.logImport.running
        sourceComponent: Deferred {
            view: Qt.resolvedUrl("../import/ImportProgress.qml")
            inputs: ({
                    "logImport": root.shell.logImport
                })
        }
    }
    StatusBar {
        id: statusBar

        y: root.height - statusBar.height
        width: root.width
        workspace: root.workspace
        filled: root.shell.hasDrawn
    }
    Overlays {
        id: overlays

        anchors.fill: parent
        shell: root.shell
        middlePane: panes.middlePane
        onQuitConfirmed: root.close()
    }
    WindowActions {
        shell: root.shell
    }
    SessionActions {
        shell: root.shell
    }
    Transfers {
        shell: root.shell
    }
}
