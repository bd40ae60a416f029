import QtQuick
import Coppice

// The actions that need no session.
Item {
    id: root

    required property Shell shell
    readonly property Preferences preferences: root.shell.preferences

    AppAction {
        menu: "Go"
        text: qsTr("All actions…")
        iconName: "command"
        shortcut: "Ctrl+K"
        slash: "help"
        onTriggered: root.shell.paletteRequested()
    }
    AppAction {
        menu: "Go"
        text: qsTr("Write a message")
        iconName: "input-cursor-text"
        shortcut: "Ctrl+L"
        onTriggered: root.shell.showConversation()
    }
    AppAction {
        menu: "Go"
        text: qsTr("Costs")
        iconName: "bar-chart"
        slash: "costs"
        onTriggered: Navigation.pageRequested("costs", "")
    }
    AppAction {
        menu: "Go"
        text: qsTr("Settings")
        iconName: "gear"
        shortcut: "Ctrl+,"
        slash: "settings"
        onTriggered: Navigation.pageRequested("settings", "")
    }
    AppAction {
        menu: "Go"
        text: qsTr("Search all sessions")
        iconName: "search"
        shortcut: "Ctrl+Shift+F"
        slash: "search"
        onTriggered: root.shell.searchRequested(false)
    }
    AppAction {
        menu: "View"
        text: root.preferences.dark ? qsTr("Light theme") : qsTr("Dark theme")
        iconName: root.preferences.dark ? "sun" : "moon"
        onTriggered: root.preferences.theme = root.preferences.dark ? "light" : "dark"
    }
    AppAction {
        menu: "View"
        text: qsTr("Zoom in")
        iconName: "zoom-in"
        shortcut: "Ctrl+="
        onTriggered: root.preferences.zoomBy(1)
    }
    // Many keyboards have a key for the plus sign, and none for the equals sign.
    Shortcut {
        sequence: "Ctrl++"
        onActivated: root.preferences.zoomBy(1)
    }
    AppAction {
        menu: "View"
        text: qsTr("Zoom out")
        iconName: "zoom-out"
        shortcut: "Ctrl+-"
        onTriggered: root.preferences.zoomBy(-1)
    }
    AppAction {
        menu: "View"
        text: qsTr("Actual size")
        shortcut: "Ctrl+0"
        onTriggered: root.preferences.zoomPercent = 100
    }
    AppAction {
        menu: "Session"
        text: qsTr("Quit")
        iconName: "power"
        shortcut: "Ctrl+Q"
        last: true
        onTriggered: root.Window.window.close()
    }
}
