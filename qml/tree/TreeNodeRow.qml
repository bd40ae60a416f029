pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// A row of the tree: its part of the graph, the entry's first words, its label and, at a branch's end, the cost.
Rectangle {
    id: root

    required property int index
    required property treeRow graph
    required property int entry
    required property string headline
    required property string label
    required property string cost
    required property string hint
    required property bool mine
    required property bool folded
    required property bool viewed
    required property bool ringed
    // Where the last message was added, while another point is on show.
    required property bool latest
    required property TextStyle look

    signal clicked
    signal doubleClicked
    signal menuRequested(at: point)

    objectName: "treeRow"
    height: Theme.rowHeight
    radius: Theme.radius
    color: root.viewed ? Theme.selected : pointer.containsMouse ? Theme.hovered : "transparent"
    border.width: root.ringed ? 2 : 0
    border.color: Theme.accent
    Accessible.role: Accessible.TreeItem
    Accessible.name: Array.from([root.mine ? qsTr("You") : "", root.headline, root.label, root.hint]).filter(Boolean).join(", ")
    Accessible.selected: root.viewed
    Accessible.onPressAction: root.clicked()
    ListView.onPooled: root.visible = false
    ListView.onReused: root.visible = true

    LaneGraph {
        id: lanes

        objectName: "lanes"
        x: Theme.spaceTiny
        height: root.height
        row: root.graph
        colors: root.look
        line: Theme.outline
        ground: root.viewed ? Theme.selected : Theme.panel
        laneWidth: Theme.scaled(14)
    }
    TextLabel {
        id: words

        x: lanes.x + lanes.width + Theme.scaled(6)
        width: chip.x - x - Theme.spaceTiny
        height: root.height
        text: root.headline
        muted: !root.mine && !root.viewed
        font.pixelSize: root.folded ? Theme.captionSize : Theme.controlSize
        Accessible.ignored: true
    }
    Lazy {
        id: chip

        x: price.x - width
        y: Math.round((root.height - height) / 2)
        active: (root.label !== "" || root.latest) && !root.folded

        sourceComponent: Chip {
            width: Math.min(implicitWidth, root.width / 2.5)
            text: root.label || qsTr("latest")
            tone: root.label ? Theme.accent : Theme.textMuted
        }
    }
    TextLabel {
        id: price

        x: root.width - width - Theme.spaceSmall
        height: root.height
        leftPadding: root.cost ? Theme.spaceTiny : 0
        text: root.cost
        mono: true
        muted: true
        font.pixelSize: Theme.captionSize
        Accessible.ignored: true
    }
    Tip {
        text: Array.from([words.truncated ? root.headline : "", root.hint]).filter(Boolean).join("\n")
        shown: pointer.containsMouse
        beside: true
    }
    MouseArea {
        id: pointer

        anchors.fill: parent
        hoverEnabled: true
        acceptedButtons: Qt.LeftButton | Qt.RightButton
        onClicked: event => event.button === Qt.LeftButton ? root.clicked() : root.menuRequested(Qt.point(event.x, event.y))
        onDoubleClicked: root.doubleClicked()
    }
}
