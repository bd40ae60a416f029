pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Dialogs
import Coppice

// Names the folder of a session that is yet to start, and offers others.
PushButton {
    id: root

    required property string folder
    required property SessionListModel sessions

    signal chosen(folder: string)

    // The folder that Coppice was started in comes first, unless a launcher chose it.
    function offered(): var {
        const here = Folders.existing(".");
        const others = Array.from(root.sessions.recentFolders).filter(folder => folder !== here && Folders.existing(folder));
        return here === "/" || here === Folders.existing("~") ? others : [here].concat(others);
    }

    objectName: "folderButton"
    flat: true
    iconName: "folder2"
    trailingIconName: "chevron-down"
    text: Folders.nameOf(root.folder) || qsTr("No folder")
    onClicked: menu.active = true

    AppAction {
        menu: "Session"
        text: qsTr("Choose a folder…")
        iconName: "folder2-open"
        shortcut: "Ctrl+O"
        enabled: root.visible
        onTriggered: dialog.active = true
    }
    Lazy {
        id: menu

        active: false
        sourceComponent: PopupMenu {
            parent: root
            y: root.height + Theme.spaceTiny
            width: Theme.scaled(340)
            Component.onCompleted: open()
            onClosed: {
                menu.active = false;
                Navigation.composerRequested();
            }

            MenuEntry {
                text: qsTr("Choose a folder…")
                iconName: "folder2-open"
                keys: "Ctrl+O"
                onTriggered: dialog.active = true
            }
            MenuEntry {
                text: qsTr("No folder, just chat")
                iconName: root.folder ? "chat" : "check2"
                onTriggered: root.chosen("")
            }
            Repeater {
                model: root.offered()

                MenuEntry {
                    required property string modelData

                    text: Folders.shown(modelData)
                    iconName: modelData === root.folder ? "check2" : "folder2"
                    onTriggered: root.chosen(modelData)
                }
            }
        }
    }
    Lazy {
        id: dialog

        active: false
        sourceComponent: FolderDialog {
            title: qsTr("Choose a folder for the model to work in")
            currentFolder: Folders.urlOf(root.folder || Folders.existing("~"))
            Component.onCompleted: open()
            onRejected: dialog.active = false
            onAccepted: {
                root.chosen(Folders.pathOf(selectedFolder));
                dialog.active = false;
            }
        }
    }
}
