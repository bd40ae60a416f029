import QtQuick
import Coppice

// The actions on whole sessions.
Item {
    id: root

    required property Shell shell
    readonly property SessionListModel sessions: root.shell.sessions
    readonly property int session: root.shell.workspace.wantedSession

    function step(by: int): void {
        const next = root.sessions.sessionAt(root.sessions.currentRow + by);
        if (next !== 0)
            root.shell.workspace.openSession(next, 0);
    }

    AppAction {
        menu: "Session"
        text: qsTr("New session")
        iconName: "pencil-square"
        shortcut: "Ctrl+N"
        slash: "new"
        onTriggered: root.shell.startAfresh()
    }
    AppAction {
        menu: "Session"
        text: qsTr("Rename the session…")
        iconName: "pencil"
        slash: "rename"
        argumentHint: qsTr("title")
        enabled: root.session !== 0
        onTriggered: argument ? root.shell.keeper.rename(root.session, argument) : root.shell.renameRequested(root.session)
    }
    AppAction {
        menu: "Session"
        text: root.sessions.currentPinned ? qsTr("Unpin the session") : qsTr("Pin the session")
        iconName: "pin-angle"
        enabled: root.session !== 0
        onTriggered: root.shell.keeper.setPinned(root.session, !root.sessions.currentPinned)
    }
    AppAction {
        menu: "Session"
        text: root.sessions.currentArchived ? qsTr("Take the session out of the archive") : qsTr("Archive the session")
        iconName: "archive"
        enabled: root.session !== 0
        onTriggered: root.shell.archive(root.session, !root.sessions.currentArchived)
    }
    AppAction {
        menu: "Session"
        text: qsTr("Delete the session")
        iconName: "trash"
        enabled: root.session !== 0
        onTriggered: root.shell.keeper.remove(root.session)
    }
    AppAction {
        menu: "Go"
        text: qsTr("Search this session")
        iconName: "search"
        shortcut: "Ctrl+F"
        onTriggered: root.shell.searchRequested(root.session !== 0)
    }
    AppAction {
        menu: "Go"
        text: qsTr("Next session")
        iconName: "arrow-down"
        shortcut: "Ctrl+PgDown"
        onTriggered: root.step(1)
    }
    AppAction {
        menu: "Go"
        text: qsTr("Previous session")
        iconName: "arrow-up"
        shortcut: "Ctrl+PgUp"
        onTriggered: root.step(-1)
    }
}
