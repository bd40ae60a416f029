import QtQuick
import Coppice

Rectangle {
    id: root

    // From 0 to 1.
    required property real value

    implicitWidth: Theme.scaled(160)
    implicitHeight: Theme.spaceTiny
    radius: root.height / 2
    color: Theme.divider
    Accessible.role: Accessible.ProgressBar
    Accessible.name: qsTr("%1 % done").arg(Math.round(100 * root.value))

    Rectangle {
        width: root.width * Math.min(1, Math.max(0, root.value))
        height: root.height
        radius: root.radius
        color: Theme.accent
    }
}
