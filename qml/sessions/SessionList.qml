pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The stored sessions. The arrow keys move a cursor, and Enter opens its session.
ScrollList {
    id: root

    required property Shell shell
    readonly property SessionListModel sessions: root.shell.sessions
    readonly property int shownRow: root.sessions.currentRow

    function open(session: int): void {
        root.shell.workspace.openSession(session, 0);
        Navigation.composerRequested();
    }

    // The row's values are copied, since the list may give the row to another session.
    function showMenu(row: SessionListRow): void {
        const corner = row.mapToItem(menu, row.width - Theme.rowHeight, row.height);
        menu.open({ shell: root.shell, session: row.sessionId, pinned: row.pinned, x: corner.x, y: corner.y });
    }

    function actOnKey(key: int, shifted: bool): bool {
        const row = root.currentItem as SessionListRow;
        if (!row)
            return false;
        if (key === Qt.Key_Return || key === Qt.Key_Enter)
            root.open(row.sessionId);
        else if (key === Qt.Key_F2)
            root.shell.renameRequested(row.sessionId);
        else if (key === Qt.Key_Delete)
            root.shell.keeper.remove(row.sessionId);
        else if (key === Qt.Key_Menu || (key === Qt.Key_F10 && shifted))
            root.showMenu(row);
        else
            return false;
        return true;
    }

    objectName: "sessionList"
    model: root.sessions
    activeFocusOnTab: true
    reuseItems: true
    cacheBuffer: 0
    Accessible.name: qsTr("Sessions")
    onShownRowChanged: root.currentIndex = root.shownRow < 0 ? root.currentIndex : root.shownRow
    Keys.onPressed: event => event.accepted = root.actOnKey(event.key, event.modifiers & Qt.ShiftModifier)
    delegate: SessionListRow {
        id: row

        width: root.width - Theme.spaceSmall
        highlighted: row.sessionId === root.shell.workspace.wantedSession && root.shell.page === ""
        ringed: root.activeFocus && row.ListView.isCurrentItem
        onClicked: root.open(row.sessionId)
        onMenuRequested: root.showMenu(row)
    }

    Lazy {
        anchors.fill: parent
        anchors.rightMargin: Theme.spaceSmall
        active: root.count === 0
        sourceComponent: EmptyState {
            objectName: "noSessions"
            failed: root.sessions.error !== ""
            actionText: failed ? qsTr("Try again") : ""
            text: root.sessions.loading ? qsTr("Loading…") : root.sessions.error || (root.sessions.archived ? qsTr("Nothing is archived.") : qsTr("Your sessions will be listed here."))
            onTriggered: root.sessions.reload()
        }
    }
    DeferredPopup {
        id: menu

        view: Qt.resolvedUrl("SessionMenu.qml")
    }
}
