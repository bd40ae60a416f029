import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

T.MenuItem {
    id: root

    property string iconName: (root.action as AppAction)?.iconName ?? ""
    property string keys: (root.action as AppAction)?.keys ?? ""
    property bool destructive: false

    implicitWidth: Theme.scaled(200)
    implicitHeight: root.visible ? Theme.rowHeight : 0
    horizontalPadding: Theme.spaceSmall
    hoverEnabled: true
    Accessible.name: root.text
    background: Rectangle {
        radius: Theme.radius
        color: root.highlighted && root.enabled ? Theme.selected : "transparent"
    }
    contentItem: RowLayout {
        spacing: Theme.spaceSmall

        Icon {
            Layout.preferredWidth: size
            name: root.checked ? "check2" : root.iconName
            size: Theme.scaled(14)
            color: root.destructive && root.enabled ? Theme.danger : Theme.textMuted
        }
        TextLabel {
            Layout.fillWidth: true
            text: root.text
            color: !root.enabled ? Theme.outline : root.destructive ? Theme.danger : Theme.text
        }
        TextLabel {
            text: root.keys
            muted: true
            font.pixelSize: Theme.captionSize
        }
        Icon {
            visible: root.subMenu !== null
            name: "chevron-right"
            size: Theme.scaled(10)
        }
    }
}
