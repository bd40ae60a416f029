import QtQuick
import Coppice

// The line between two panes, which can be dragged.
MouseArea {
    id: root

    required property real edge

    signal dragged(edge: real)

    x: root.edge - Theme.spaceHair
    width: 2 * Theme.spaceHair + 1
    height: root.parent.height
    cursorShape: Qt.SplitHCursor
    preventStealing: true
    onPositionChanged: mouse => root.dragged(root.edge + mouse.x - Theme.spaceHair)

    Divider {
        x: Theme.spaceHair
        height: root.height
        color: root.pressed ? Theme.accent : Theme.divider
    }
}
