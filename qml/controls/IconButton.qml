import QtQuick
import QtQuick.Templates as T
import Coppice

// A button that shows only an icon. Its `text` is the tooltip and the accessible name.
T.Button {
    id: root

    property string iconName: (root.action as AppAction)?.iconName ?? ""
    property string keys: (root.action as AppAction)?.keys ?? ""
    property color color: root.hovered || root.checked ? Theme.text : Theme.textMuted
    property int iconSize: Theme.scaled(14)

    implicitWidth: Theme.rowHeight
    implicitHeight: Theme.rowHeight
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.name: root.text
    Keys.onReturnPressed: root.clicked()
    background: Rectangle {
        radius: Theme.radius
        color: root.down || root.checked || (root.hovered && root.enabled) ? Theme.selected : "transparent"
        border.width: root.visualFocus ? 2 : 0
        border.color: Theme.accent
    }
    contentItem: Item {
        Icon {
            anchors.centerIn: parent
            name: root.iconName
            size: root.iconSize
            color: root.enabled ? root.color : Theme.outline
        }
    }

    Tip {
        text: root.keys ? `${root.text}   ${root.keys}` : root.text
        shown: (root.hovered || root.visualFocus) && !root.down
    }
}
