pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace

    title: qsTr("MCP servers")
    description: qsTr("Programs and services that give the model more tools. They run outside the sandbox. A conversation keeps the tools that it began with, and so its cache, until it is next compacted or you accept the price.")

    McpServerList {
        id: list

        workspace: root.workspace
        onSaved: editor.visible = false
        onRefused: cause => {
            if (editor.visible)
                editor.problem = cause;
            else
                Navigation.toast(cause);
        }
    }
    SettingsFileNote {
        editor: Models.editorOf(root.workspace)
    }
    McpEntryEditor {
        id: editor

        Layout.fillWidth: true
        visible: false
        onSaveRequested: (text, replaced) => list.save(text, replaced)
        onCancelled: editor.visible = false
    }
    Repeater {
        model: list.servers

        McpServerCard {
            id: card

            Layout.fillWidth: true
            visible: !editor.visible
            onSwitched: (tool, on) => list.setSwitch(card.name, tool, on)
            onRestartRequested: list.restart(card.name)
            onEditRequested: editor.begin(card.name, list.entryOf(card.name))
            onRemoveRequested: {
                removal.server = card.name;
                removal.open();
            }
        }
    }
    RowLayout {
        visible: !editor.visible

        PushButton {
            objectName: "addMcpServer"
            text: qsTr("Add a server")
            iconName: "plus-lg"
            primary: list.servers.count === 0
            onClicked: editor.begin("", "")
        }
        TextLabel {
            objectName: "mcpTotal"
            Layout.fillWidth: true
            text: list.tokens > 0 ? qsTr("About %L1 tokens in every request").arg(list.tokens) : ""
            muted: true
            horizontalAlignment: Text.AlignRight
        }
    }
    ModalDialog {
        id: removal

        property string server

        title: qsTr("Remove “%1”?").arg(removal.server)
        acceptText: qsTr("Remove")
        destructive: true
        onAccepted: list.remove(removal.server)

        TextLabel {
            Layout.fillWidth: true
            text: qsTr("Its entry leaves your settings, with any keys in it. To keep it for later, switch it off instead.")
            wrapMode: Text.Wrap
        }
    }
}
