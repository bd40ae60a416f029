import QtQuick
import Coppice

// Shows that work goes on. It steps eight times a second, which leaves the processor to a local model.
Icon {
    id: root

    name: "circle-half"
    size: Theme.smallIconSize
    color: Theme.accent

    Timer {
        interval: 125
        repeat: true
        running: root.visible
        onTriggered: root.rotation = (root.rotation + 45) % 360
    }
}
