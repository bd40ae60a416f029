import QtQuick
import Coppice

PopupMenu {
    id: root

    required property Shell shell
    required property int session
    required property bool pinned

    implicitWidth: Theme.scaled(200)

    MenuEntry {
        text: qsTr("Rename…")
        iconName: "pencil"
        keys: "F2"
        onTriggered: root.shell.renameSoon(root.session)
    }
    MenuEntry {
        text: root.pinned ? qsTr("Unpin") : qsTr("Pin")
        iconName: "pin-angle"
        onTriggered: root.shell.keeper.setPinned(root.session, !root.pinned)
    }
    MenuEntry {
        text: root.shell.sessions.archived ? qsTr("Unarchive") : qsTr("Archive")
        iconName: "archive"
        onTriggered: root.shell.archive(root.session, !root.shell.sessions.archived)
    }
    MenuEntry {
        text: qsTr("Export…")
        iconName: "box-arrow-up"
        onTriggered: root.shell.exportSoon(root.session)
    }
    MenuRule {}
    MenuEntry {
        text: qsTr("Delete")
        iconName: "trash"
        keys: "Del"
        destructive: true
        onTriggered: root.shell.keeper.remove(root.session)
    }
}
