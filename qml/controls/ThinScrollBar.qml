import QtQuick
import QtQuick.Templates as T
import Coppice

T.ScrollBar {
    id: root

    implicitWidth: Theme.scaled(10)
    implicitHeight: Theme.scaled(10)
    padding: Theme.spaceHair
    minimumSize: 0.05
    hoverEnabled: true
    visible: root.policy !== T.ScrollBar.AlwaysOff && root.size < 1
    Accessible.name: qsTr("Scroll bar")
    contentItem: Rectangle {
        radius: Math.min(width, height) / 2
        color: root.pressed || root.hovered ? Theme.outline : Theme.divider
    }
}
