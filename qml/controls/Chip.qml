import QtQuick
import Coppice

// A short label on a pale ground.
Rectangle {
    id: root

    required property string text
    property color tone: Theme.textMuted

    implicitWidth: Math.ceil(label.implicitWidth) + 2 * Theme.scaled(6)
    implicitHeight: Theme.scaled(18)
    radius: Theme.radius
    color: Qt.alpha(root.tone, 0.12)

    TextLabel {
        id: label

        anchors.fill: parent
        anchors.leftMargin: Theme.scaled(6)
        anchors.rightMargin: Theme.scaled(6)
        text: root.text
        color: root.tone
        font.pixelSize: Theme.captionSize
    }
}
