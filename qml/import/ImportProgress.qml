import QtQuick
import QtQuick.Layouts
import Coppice

// A strip across the window while an import runs.
Rectangle {
    id: root

    required property LogImport logImport

    implicitHeight: Theme.toolbarHeight + 1
    color: Theme.panel

    Divider {
        width: root.width
    }
    RowLayout {
        anchors.fill: parent
        anchors.topMargin: 1
        anchors.leftMargin: Theme.spaceLarge
        anchors.rightMargin: Theme.spaceSmall
        spacing: Theme.spaceMedium

        TextLabel {
            Layout.preferredWidth: Theme.scaled(200)
            text: root.logImport.progressText
        }
        ProgressLine {
            objectName: "importProgress"
            Layout.fillWidth: true
            value: root.logImport.progress
        }
        PushButton {
            objectName: "stopImport"
            text: qsTr("Stop importing")
            flat: true
            onClicked: root.logImport.cancel()
        }
    }
}
