import QtQuick
import QtQuick.Layouts
import Coppice

// A message where something happened. Its children, usually buttons, follow the text.
Rectangle {
    id: root

    default property alias buttons: row.data
    required property string text
    property color tone: Theme.danger
    property string iconName: "x-octagon"

    implicitWidth: Theme.scaled(320)
    implicitHeight: Math.max(Theme.rowHeight, row.implicitHeight) + 2 * Theme.scaled(6)
    radius: Theme.popupRadius
    color: Theme.wash(root.tone)
    border.color: Qt.alpha(root.tone, 0.3)
    Accessible.role: Accessible.AlertMessage
    Accessible.name: root.text

    RowLayout {
        id: row

        x: Theme.spaceMedium
        anchors.verticalCenter: parent.verticalCenter
        width: root.width - Theme.spaceMedium - Theme.scaled(6)
        spacing: Theme.spaceSmall

        Icon {
            name: root.iconName
            size: Theme.scaled(14)
            color: root.tone
        }
        TextLabel {
            Layout.fillWidth: true
            text: root.text
            wrapMode: Text.Wrap
            maximumLineCount: 8
            elide: Text.ElideRight
            topPadding: Theme.spaceTiny
            rightPadding: Theme.spaceSmall
            bottomPadding: Theme.spaceTiny
        }
    }
}
