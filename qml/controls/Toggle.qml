import QtQuick
import QtQuick.Templates as T
import Coppice

// An on-off switch, with its text after it.
T.Switch {
    id: root

    implicitWidth: root.implicitContentWidth + root.leftPadding
    implicitHeight: Theme.rowHeight
    leftPadding: root.indicator.width + (root.text ? Theme.spaceSmall : 0)
    Accessible.name: root.text
    contentItem: TextLabel {
        text: root.text
    }
    indicator: Rectangle {
        anchors.verticalCenter: parent.verticalCenter
        width: Theme.scaled(30)
        height: Theme.scaled(18)
        radius: height / 2
        color: root.checked && root.enabled ? Theme.accent : Theme.outline

        Rectangle {
            x: Theme.spaceHair + root.visualPosition * (parent.width - parent.height)
            y: Theme.spaceHair
            width: parent.height - 2 * Theme.spaceHair
            height: width
            radius: width / 2
            color: Theme.canvas
        }
        FocusRing {
            anchors.margins: -3
            radius: height / 2
            visible: root.visualFocus
        }
    }
}
