pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The folders that a new session might work in.
PopupMenu {
    id: root

    required property string folder
    required property SessionListModel sessions

    signal chosen(folder: string)
    signal browsingRequested

    // The folder that Coppice was started in comes first, unless a launcher chose it.
    function offered(): var {
        const here = Folders.existing(".");
        const others = Array.from(root.sessions.recentFolders).filter(folder => folder !== here && Folders.existing(folder));
        return here === "/" || here === Folders.existing("~") ? others : [here].concat(others);
    }

    y: Theme.rowHeight + Theme.spaceTiny
    width: Theme.scaled(340)

    MenuEntry {
        text: qsTr("Choose a folder…")
        iconName: "folder2-open"
        keys: "Ctrl+O"
        onTriggered: root.browsingRequested()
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
