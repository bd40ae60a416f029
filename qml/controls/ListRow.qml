import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// A row of a list: an icon, the text and a detail, unless it is given a contentItem of its own.
T.ItemDelegate {
    id: root

    property string iconName
    property string detail
    property bool ringed: root.visualFocus

    implicitWidth: root.implicitContentWidth + root.leftPadding + root.rightPadding
    implicitHeight: Math.max(Theme.rowHeight, root.implicitContentHeight + root.topPadding + root.bottomPadding)
    horizontalPadding: Theme.spaceSmall
    hoverEnabled: true
    Accessible.name: root.text
    Accessible.selected: root.highlighted
    background: Rectangle {
        radius: Theme.radius
        color: root.highlighted || root.down ? Theme.selected : root.hovered ? Theme.hovered : "transparent"
        border.width: root.ringed ? 2 : 0
        border.color: Theme.accent
    }
    contentItem: RowLayout {
        spacing: Theme.spaceSmall

        Icon {
            visible: root.iconName !== ""
            name: root.iconName
            size: Theme.scaled(14)
        }
        TextLabel {
            Layout.fillWidth: true
            text: root.text
        }
        TextLabel {
            Layout.maximumWidth: root.width / 2
            visible: root.detail !== ""
            text: root.detail
            muted: true
            font.pixelSize: Theme.codeSize
        }
    }
}
