pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property ServerList servers: Models.serversOf(root.workspace)
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)
    property bool editing: false

    function edit(row: int): void {
        serverForm.edit(row);
        root.editing = true;
    }

    title: qsTr("Servers")
    description: qsTr("Where your models run. Servers on this computer are found automatically, and a hosted service is contacted only once you have chosen it.")
    Component.onCompleted: root.servers.refresh()

    SettingsFileNote {
        editor: root.editor
    }
    ServerEditor {
        Layout.fillWidth: true
        visible: root.editing
        onCancelled: root.editing = false
        form: ServerForm {
            id: serverForm

            servers: root.servers
            onSaved: root.editing = false
        }
    }
    Repeater {
        model: root.servers

        ServerCard {
            required property int index
            required property bool builtIn

            Layout.fillWidth: true
            visible: !root.editing && !builtIn
            onAdoptRequested: root.servers.adopt(index)
            onEditRequested: root.edit(index)
            onRemoveRequested: root.servers.remove(index)
        }
    }
    RowLayout {
        visible: !root.editing
        spacing: Theme.spaceSmall

        PushButton {
            objectName: "addServer"
            text: qsTr("Add a server or a key")
            iconName: "plus-lg"
            primary: root.servers.count === 0
            onClicked: root.edit(-1)
        }
        PushButton {
            text: qsTr("Look again")
            flat: true
            onClicked: root.servers.refresh()
        }
        Spinner {
            visible: root.servers.searching
        }
    }
    Divider {
        Layout.fillWidth: true
    }
    SettingField {
        editor: root.editor
        path: ["timeoutSeconds"]
        label: qsTr("Timeout, in seconds")
        description: qsTr("How long a server may stay silent. A local model can take minutes over a long prompt.")
        placeholder: "600"
    }
    SettingRow {
        label: qsTr("Settings file")
        description: qsTr("It holds all settings, and the overrides for single projects.")

        PushButton {
            text: qsTr("Open")
            onClicked: root.editor.openFile()
        }
    }
}
