import QtQuick
import QtQuick.Layouts
import Coppice

// Offers the logs that lie in the usual folders of other tools. Nothing is read until the user accepts.
Card {
    id: root

    required property LogImport logImport

    objectName: "importOffer"
    implicitHeight: column.implicitHeight + 2 * Theme.spaceLarge

    ColumnLayout {
        id: column

        anchors.fill: parent
        anchors.margins: Theme.spaceLarge
        spacing: Theme.spaceSmall

        TextLabel {
            text: qsTr("Bring your history")
            strong: true
        }
        Repeater {
            model: root.logImport.offered

            LogSourceRow {}
        }
        RowLayout {
            Layout.topMargin: Theme.spaceTiny
            spacing: Theme.spaceSmall

            TextLabel {
                Layout.fillWidth: true
                text: qsTr("See your sessions as trees, what they cost, and what cache breaks wasted. The logs are only read, now and at each start.")
                muted: true
                wrapMode: Text.Wrap
                font.pixelSize: Theme.codeSize
            }
            PushButton {
                objectName: "declineImport"
                text: qsTr("No, thanks")
                onClicked: root.logImport.declineOffer()
            }
            PushButton {
                objectName: "acceptImport"
                text: qsTr("Import")
                iconName: "box-arrow-in-down"
                onClicked: root.logImport.acceptOffer()
            }
        }
    }
}
