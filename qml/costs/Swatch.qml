import QtQuick
import Coppice

// One entry of a legend: a square of colour, or an icon, and its meaning.
Row {
    id: root

    required property string text
    required property color tone
    property string iconName

    spacing: Theme.spaceTiny

    Rectangle {
        anchors.verticalCenter: parent.verticalCenter
        visible: root.iconName === ""
        width: Theme.spaceSmall
        height: Theme.spaceSmall
        radius: 1
        color: root.tone
    }

    Icon {
        anchors.verticalCenter: parent.verticalCenter
        visible: root.iconName !== ""
        name: root.iconName
        size: Theme.scaled(9)
        color: root.tone
    }

    TextLabel {
        text: root.text
        muted: true
        font.pixelSize: Theme.captionSize
    }
}
