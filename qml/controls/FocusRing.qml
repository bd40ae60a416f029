import QtQuick
import Coppice

// Marks its parent as having the keyboard's focus.
Rectangle {
    anchors.fill: parent
    radius: Theme.radius
    color: "transparent"
    border.width: 2
    border.color: Theme.accent
}
