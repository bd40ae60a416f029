import QtQuick
import Coppice

// An image of a message. A click enlarges it.
Item {
    id: root

    required property picture picture
    required property bool enlarged
    readonly property size natural: view.naturalSize
    readonly property bool readable: root.natural.width > 0 && root.natural.height > 0
    readonly property real fit: root.readable ? Math.min(Theme.zoom, root.width / root.natural.width, Theme.scaled(root.enlarged ? 1600 : 200) / root.natural.height) : 0

    signal clicked

    implicitHeight: Theme.spaceSmall + (root.readable ? view.height : Theme.rowHeight)

    PictureView {
        id: view

        objectName: "picture"
        y: Theme.spaceSmall
        width: Math.ceil(root.natural.width * root.fit)
        height: Math.ceil(root.natural.height * root.fit)
        picture: root.picture
        Accessible.role: Accessible.Graphic
        Accessible.name: qsTr("Image, %1 by %2").arg(root.natural.width).arg(root.natural.height)

        MouseArea {
            anchors.fill: parent
            cursorShape: Qt.PointingHandCursor
            onClicked: root.clicked()
        }
    }
    TextLabel {
        y: Theme.spaceSmall
        height: Theme.rowHeight
        visible: !root.readable
        text: qsTr("An image in a format that cannot be shown")
        muted: true
    }
}
