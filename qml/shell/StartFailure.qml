import QtQuick
import QtQuick.Layouts
import Coppice

Window {
    id: root

    required property string message

    width: 520
    height: column.implicitHeight + 2 * Theme.spaceWide
    visible: true
    title: qsTr("Coppice could not start")
    color: Theme.canvas

    ColumnLayout {
        id: column

        x: Theme.spaceWide
        y: Theme.spaceWide
        width: root.width - 2 * Theme.spaceWide
        spacing: Theme.spaceMedium

        TextLabel {
            text: root.title
            strong: true
            font.pixelSize: Theme.headingSize
        }
        SelectableText {
            Layout.fillWidth: true
            text: root.message
        }
        PushButton {
            Layout.alignment: Qt.AlignRight
            text: qsTr("Close")
            primary: true
            focus: true
            onClicked: root.close()
        }
    }
}
