pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// Says in one sentence what belongs here, or why it failed to load, and offers one action.
Item {
    id: root

    required property string text
    property string iconName
    property bool failed: false
    property string actionText
    property string keys

    signal triggered

    implicitWidth: Theme.scaled(320)
    implicitHeight: column.implicitHeight + 2 * Theme.spaceWide

    ColumnLayout {
        id: column

        anchors.centerIn: parent
        width: Math.min(root.width - 2 * Theme.spaceLarge, Theme.scaled(360))
        spacing: Theme.spaceMedium

        Icon {
            Layout.alignment: Qt.AlignHCenter
            visible: name !== ""
            name: root.failed ? "x-octagon" : root.iconName
            size: Theme.scaled(24)
            color: root.failed ? Theme.danger : Theme.outline
        }
        TextLabel {
            Layout.fillWidth: true
            text: root.text
            muted: !root.failed
            wrapMode: Text.Wrap
            lineHeight: 1.2
            horizontalAlignment: Text.AlignHCenter
        }
        Lazy {
            Layout.alignment: Qt.AlignHCenter
            visible: active
            active: root.actionText !== ""
            sourceComponent: PushButton {
                text: root.actionText
                keys: root.keys
                onClicked: root.triggered()
            }
        }
    }
}
