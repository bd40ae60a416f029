import QtQuick
import Coppice

// The actions on the session that is on show.
Item {
    id: root

    required property SessionViewModel session
    required property bool shown

    AppAction {
        menu: "Conversation"
        text: qsTr("Stop")
        iconName: "stop-circle"
        shortcut: "Esc"
        enabled: root.shown && root.session.turn.running
        onTriggered: root.session.stop()
    }
    AppAction {
        menu: "Conversation"
        text: qsTr("Compact now")
        iconName: "diamond"
        slash: "compact"
        argumentHint: qsTr("what to keep")
        enabled: !root.session.readOnly && !root.session.turn.running
        onTriggered: root.session.compact(argument)
    }
    AppAction {
        menu: "View"
        text: qsTr("Show the tree")
        iconName: "diagram-2"
        shortcut: "Ctrl+1"
        slash: "tree"
        onTriggered: Navigation.tabRequested("tree")
    }
    AppAction {
        menu: "View"
        text: qsTr("Show what the context holds")
        iconName: "layers"
        shortcut: "Ctrl+2"
        slash: "context"
        onTriggered: Navigation.tabRequested("context")
    }
    AppAction {
        menu: "View"
        text: qsTr("Show the changed files")
        iconName: "file-earmark-diff"
        shortcut: "Ctrl+3"
        slash: "changes"
        onTriggered: Navigation.tabRequested("changes")
    }
}
