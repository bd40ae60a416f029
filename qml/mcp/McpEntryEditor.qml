import QtQuick
import QtQuick.Layouts
import Coppice

// A server's entry as JSON, which is the form in which every server's manual gives it.
Card {
    id: root

    property string replaced
    property string problem

    signal saveRequested(text: string, replaced: string)
    signal cancelled

    function begin(server: string, text: string): void {
        root.replaced = server;
        root.problem = "";
        root.visible = true;
        field.text = text;
        field.forceActiveFocus();
    }

    implicitHeight: column.implicitHeight + 2 * Theme.spaceLarge

    ColumnLayout {
        id: column

        x: Theme.spaceLarge
        y: Theme.spaceLarge
        width: root.width - 2 * Theme.spaceLarge
        spacing: Theme.spaceMedium

        SettingRow {
            label: qsTr("Paste the mcpServers entry from the server's manual")
            description: qsTr("A program has a \"command\", \"args\" and \"env\"; a service has a \"url\" and \"headers\". Write ${NAME} to take a key from the environment and keep it out of the settings file.")
        }
        AreaField {
            id: field

            objectName: "mcpEntry"
            Layout.fillWidth: true
            Layout.minimumHeight: Theme.scaled(140)
            mono: true
            invalid: root.problem !== ""
            placeholderText: '{\n  "files": {\n    "command": "npx",\n    "args": ["-y", "@modelcontextprotocol/server-filesystem", "~/notes"]\n  }\n}'
            Accessible.name: qsTr("Entry")
            onTextChanged: root.problem = ""
        }
        Banner {
            objectName: "mcpEntryProblem"
            Layout.fillWidth: true
            visible: root.problem !== ""
            text: root.problem
        }
        RowLayout {
            Layout.alignment: Qt.AlignRight
            spacing: Theme.spaceSmall

            PushButton {
                text: qsTr("Cancel")
                onClicked: root.cancelled()
            }
            PushButton {
                objectName: "saveMcpEntry"
                enabled: field.length > 0
                text: qsTr("Save and start")
                primary: true
                onClicked: root.saveRequested(field.text, root.replaced)
            }
        }
    }
}
