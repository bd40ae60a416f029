pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The background of a popup. Its shadow is made of rectangles, since the software renderer runs no shaders.
Rectangle {
    id: root

    radius: Theme.popupRadius
    color: Theme.popup
    border.color: Theme.popupEdge

    Repeater {
        model: 5

        Rectangle {
            required property int index

            z: -1
            anchors.fill: parent
            anchors.margins: -2 * index - 1
            anchors.topMargin: -index
            anchors.bottomMargin: -3 * index - 2
            radius: root.radius + 2 * index + 1
            color: Theme.dark ? "#12000000" : "#05000000"
        }
    }
}
