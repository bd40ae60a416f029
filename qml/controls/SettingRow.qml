import QtQuick
import QtQuick.Layouts
import Coppice

// A setting's name and explanation, with its children, the controls, on the right. It is no layout itself: in Qt 6.4,
// a nested one keeps a stale height when its text wraps anew.
Item {
    id: root

    default property alias controls: row.data
    required property string label
    property string description

    Layout.fillWidth: true
    implicitHeight: Math.max(words.implicitHeight, row.implicitHeight)

    Item {
        id: words

        anchors.verticalCenter: parent.verticalCenter
        width: row.width > 0 ? row.x - Theme.spaceLarge : root.width
        implicitHeight: root.description ? explanation.y + explanation.height : name.height

        TextLabel {
            id: name

            width: words.width
            text: root.label
        }
        TextLabel {
            id: explanation

            y: name.height + Theme.spaceHair
            width: words.width
            visible: root.description !== ""
            text: root.description
            muted: true
            wrapMode: Text.Wrap
            font.pixelSize: Theme.codeSize
        }
    }
    RowLayout {
        id: row

        anchors.right: parent.right
        anchors.verticalCenter: parent.verticalCenter
        spacing: Theme.spaceSmall
    }
}
