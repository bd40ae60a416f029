import QtQuick
import Coppice

// Names the folder of a session that is yet to start, and offers others.
PushButton {
    id: root

    required property string folder
    required property SessionListModel sessions

    signal chosen(folder: string)

    function browse(): void {
        dialog.open({ folder: root.folder });
    }

    objectName: "folderButton"
    flat: true
    iconName: "folder2"
    trailingIconName: "chevron-down"
    text: Folders.nameOf(root.folder) || qsTr("No folder")
    onClicked: menu.open({ folder: root.folder, sessions: root.sessions })

    AppAction {
        menu: "Session"
        text: qsTr("Choose a folder…")
        iconName: "folder2-open"
        shortcut: "Ctrl+O"
        enabled: root.visible
        onTriggered: root.browse()
    }
    DeferredPopup {
        id: menu

        view: Qt.resolvedUrl("FolderMenu.qml")
        onClosed: Navigation.composerRequested()
    }
    Connections {
        function onChosen(folder: string): void {
            root.chosen(folder);
        }

        function onBrowsingRequested(): void {
            root.browse();
        }

        target: menu.popup
    }
    DeferredPopup {
        id: dialog

        view: Qt.resolvedUrl("WorkFolderDialog.qml")
    }
    Connections {
        function onChosen(folder: string): void {
            root.chosen(folder);
        }

        target: dialog.popup
    }
}
