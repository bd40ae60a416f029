pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)

    title: qsTr("Tools")
    description: qsTr("What the model may do in a session's folder, and what its commands can reach.")
    onVisibleChanged: grants.reload()

    GrantList {
        id: grants

        workspace: root.workspace
        onFailed: message => Navigation.toast(message)
    }
    Connections {
        function onChanged(): void {
            grants.reload();
        }

        target: root.editor
    }
    SettingsFileNote {
        editor: root.editor
    }
    SettingChoice {
        editor: root.editor
        path: ["approve"]
        label: qsTr("Without asking, the model may")
        description: qsTr("You are always asked about credentials, git's own files and leaving the sandbox.")
        values: ["ask", "edits", "all"]
        labels: [qsTr("Read in the folder"), qsTr("Edit in the folder"), qsTr("Use every tool")]
    }
    SettingField {
        editor: root.editor
        path: ["tools", "timeoutSeconds"]
        label: qsTr("Command timeout, in seconds")
        description: qsTr("The model can ask for longer.")
        placeholder: "120"
    }
    SettingField {
        editor: root.editor
        path: ["tools", "instructionBytes"]
        label: qsTr("Limit for AGENTS.md and CLAUDE.md, in bytes")
        description: qsTr("Never more than about a fifth of the model's window.")
        placeholder: "32768"
    }
    PageHeading {
        text: qsTr("Sandbox")
    }
    Banner {
        Layout.fillWidth: true
        visible: grants.sandboxFault !== ""
        tone: Theme.warning
        iconName: "shield-slash"
        text: qsTr("Commands run with no sandbox: %1.").arg(grants.sandboxFault)
    }
    SettingToggle {
        editor: root.editor
        path: ["tools", "sandbox"]
        label: qsTr("Run commands in a sandbox")
        description: qsTr("They write only in the folder, and see neither your credentials nor your sessions.")
        byDefault: true
    }
    SettingToggle {
        editor: root.editor
        path: ["tools", "network"]
        label: qsTr("Let commands use the network")
    }
    SettingList {
        editor: root.editor
        path: ["tools", "writable"]
        label: qsTr("Also writable")
        description: qsTr("One path per line.")
        placeholder: qsTr("such as ~/.gradle")
    }
    SettingList {
        editor: root.editor
        path: ["tools", "readable"]
        label: qsTr("Also readable")
        description: qsTr("Dot-files in your home are hidden, except the usual toolchains.")
        placeholder: qsTr("such as ~/.platformio")
    }
    SettingList {
        editor: root.editor
        path: ["tools", "hidden"]
        label: qsTr("Also hidden")
        placeholder: qsTr("such as .env")
    }
    SettingList {
        editor: root.editor
        path: ["tools", "passVariables"]
        label: qsTr("Secret variables that commands get")
        description: qsTr("Others that look like keys or passwords are removed.")
        placeholder: qsTr("such as DATABASE_URL")
    }
    PageHeading {
        text: qsTr("Always allowed")
    }
    TextLabel {
        visible: grants.loaded && grants.rows.count === 0
        text: qsTr("Nothing yet. What you allow for good, or trust, is listed here by folder.")
        muted: true
    }
    ColumnLayout {
        spacing: Theme.spaceHair

        Repeater {
            model: grants.rows

            ColumnLayout {
                id: row

                required property int index
                required property string heading
                required property string description

                spacing: Theme.spaceHair

                TextLabel {
                    Layout.fillWidth: true
                    Layout.topMargin: row.index > 0 ? Theme.spaceMedium : 0
                    visible: row.heading !== ""
                    text: row.heading
                    strong: true
                    elide: Text.ElideMiddle
                }
                RowLayout {
                    TextLabel {
                        Layout.fillWidth: true
                        text: row.description
                        mono: true
                        wrapMode: Text.Wrap
                        maximumLineCount: 3
                        elide: Text.ElideRight
                    }
                    PushButton {
                        objectName: "revoke:" + row.index
                        text: qsTr("Revoke")
                        flat: true
                        onClicked: grants.revoke(row.index)
                    }
                }
            }
        }
    }
}
