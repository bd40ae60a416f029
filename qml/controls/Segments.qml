pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Coppice

// A few choices side by side, for tabs and filters. It reports a pick; its owner sets `currentIndex`.
Row {
    id: root

    required property list<string> labels
    property int currentIndex: 0

    signal picked(index: int)

    spacing: Theme.spaceHair
    Accessible.role: Accessible.PageTabList

    Repeater {
        model: root.labels

        T.Button {
            id: segment

            required property int index
            required property string modelData
            readonly property bool current: segment.index === root.currentIndex

            implicitWidth: Math.ceil(segment.implicitContentWidth) + 2 * Theme.spaceSmall
            implicitHeight: Theme.scaled(24)
            text: segment.modelData
            hoverEnabled: true
            focusPolicy: Qt.TabFocus
            Accessible.role: Accessible.PageTab
            Accessible.name: segment.text
            Accessible.selected: segment.current
            onClicked: root.picked(segment.index)
            background: Rectangle {
                radius: Theme.radius
                color: segment.current ? Theme.selected : segment.hovered ? Theme.hovered : "transparent"
                border.width: segment.visualFocus ? 2 : 0
                border.color: Theme.accent
            }
            contentItem: TextLabel {
                text: segment.text
                horizontalAlignment: Text.AlignHCenter
                muted: !segment.current
            }
        }
    }
}
