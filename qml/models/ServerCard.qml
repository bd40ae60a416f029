import QtQuick
import QtQuick.Layouts
import Coppice

// A server, how it answered, and what would make it quicker.
Card {
    id: root

    required property string title
    required property string summary
    required property string advice
    required property bool failed
    required property bool listed

    signal adoptRequested
    signal editRequested
    signal removeRequested

    implicitHeight: column.implicitHeight + 2 * Theme.spaceMedium

    ColumnLayout {
        id: column

        x: Theme.spaceLarge
        y: Theme.spaceMedium
        width: root.width - Theme.spaceLarge - Theme.spaceMedium
        spacing: Theme.spaceTiny

        RowLayout {
            spacing: Theme.spaceSmall

            Icon {
                name: root.failed ? "x-octagon" : root.listed ? "check-circle" : "search"
                color: root.failed ? Theme.danger : root.listed ? Theme.success : Theme.textMuted
                size: Theme.scaled(14)
            }
            TextLabel {
                Layout.fillWidth: true
                text: root.title
                strong: true
            }
            PushButton {
                objectName: "adoptServer"
                visible: !root.listed && !root.failed
                text: qsTr("Use it")
                onClicked: root.adoptRequested()
            }
            IconButton {
                objectName: "editServer"
                iconName: "pencil"
                text: qsTr("Edit")
                onClicked: root.editRequested()
            }
            IconButton {
                objectName: "removeServer"
                visible: root.listed
                iconName: "trash"
                text: qsTr("Remove, with its saved key")
                onClicked: root.removeRequested()
            }
        }
        SelectableText {
            objectName: "serverSummary"
            Layout.fillWidth: true
            text: root.summary
        }
        SelectableText {
            Layout.fillWidth: true
            visible: root.advice !== ""
            text: root.advice
            color: Theme.textMuted
            font.pixelSize: Theme.codeSize
        }
    }
}
