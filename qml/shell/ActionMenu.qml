pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The actions of one menu, as they were when it was made.
PopupMenu {
    id: root

    required property string name

    implicitWidth: Theme.scaled(300)
    enabled: root.count > 0
    Component.onCompleted: entries.model = Actions.inMenu(root.name)

    Repeater {
        id: entries

        // Not through `action`: an entry that holds one competes with it for the shortcut.
        MenuEntry {
            required property AppAction modelData

            text: modelData?.text ?? ""
            iconName: modelData?.iconName ?? ""
            keys: modelData?.keys ?? ""
            enabled: modelData?.enabled ?? false
            onTriggered: Actions.triggerSoon(modelData)
        }
    }
}
