import QtQuick
import QtQuick.Layouts
import Coppice

// The fields of one server.
Card {
    id: root

    required property ServerForm form

    signal cancelled

    implicitHeight: column.implicitHeight + 2 * Theme.spaceLarge
    onVisibleChanged: if (root.visible)
        address.forceActiveFocus()

    ColumnLayout {
        id: column

        x: Theme.spaceLarge
        y: Theme.spaceLarge
        width: root.width - 2 * Theme.spaceLarge
        spacing: Theme.spaceMedium

        SettingRow {
            label: qsTr("Service")

            Choice {
                Layout.preferredWidth: address.implicitWidth
                Accessible.name: qsTr("Service")
                model: root.form.serviceTitles
                currentIndex: root.form.service
                onActivated: index => root.form.service = index
            }
        }
        SettingRow {
            label: qsTr("Address")

            LineField {
                id: address

                objectName: "serverAddress"
                implicitWidth: Theme.scaled(320)
                Accessible.name: qsTr("Address")
                text: root.form.baseUrl
                placeholderText: root.form.usualAddress || "http://host:port/v1"
                onTextEdited: root.form.baseUrl = text
                onAccepted: root.form.test()
            }
        }
        SettingRow {
            label: qsTr("Key")
            description: qsTr("Kept in the system keychain.")

            LineField {
                objectName: "serverKey"
                Layout.preferredWidth: address.implicitWidth
                Accessible.name: qsTr("Key")
                echoMode: TextInput.Password
                text: root.form.key
                placeholderText: root.form.hasSavedKey ? qsTr("Saved") : qsTr("None")
                onTextEdited: root.form.key = text
                onAccepted: root.form.test()
            }
        }
        SettingRow {
            label: qsTr("Key variable")
            description: qsTr("Or read it from the environment.")

            LineField {
                Layout.preferredWidth: address.implicitWidth
                Accessible.name: qsTr("Key variable")
                text: root.form.keyVariable
                placeholderText: root.form.usualVariable || qsTr("None")
                onTextEdited: root.form.keyVariable = text
            }
        }
        SettingRow {
            label: qsTr("Wire format")

            Choice {
                Layout.preferredWidth: address.implicitWidth
                Accessible.name: qsTr("Wire format")
                model: root.form.apiTitles
                currentIndex: root.form.api
                onActivated: index => root.form.api = index
            }
        }
        RowLayout {
            spacing: Theme.spaceSmall

            PushButton {
                objectName: "testConnection"
                text: qsTr("Test connection")
                onClicked: root.form.test()
            }
            Item {
                Layout.fillWidth: true
            }
            PushButton {
                text: qsTr("Cancel")
                onClicked: root.cancelled()
            }
            PushButton {
                objectName: "saveServer"
                text: qsTr("Save")
                primary: true
                onClicked: root.form.save()
            }
        }
        // Below the buttons, so that they stay where they are.
        Banner {
            objectName: "serverOutcome"
            Layout.fillWidth: true
            visible: text !== ""
            text: root.form.outcome
            tone: root.form.failed ? Theme.danger : root.form.busy ? Theme.textMuted : Theme.success
            iconName: root.form.failed ? "x-octagon" : root.form.busy ? "hourglass-split" : "check-circle"
        }
    }
}
