pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// An MCP server, how it is, and when unfolded its tools.
Card {
    id: root

    required property string name
    required property string source
    required property string summary
    required property string problem
    required property bool switchedOn
    required property bool starting
    required property bool ofTheFolder
    required property RecordList tools
    property bool unfolded: false

    // Without a `tool`, the whole server.
    signal switched(tool: string, on: bool)
    signal restartRequested
    signal editRequested
    signal removeRequested

    objectName: "mcp:" + root.name
    implicitHeight: column.implicitHeight + 2 * Theme.spaceMedium

    ColumnLayout {
        id: column

        x: Theme.spaceLarge
        y: Theme.spaceMedium
        width: root.width - Theme.spaceLarge - Theme.spaceMedium
        spacing: Theme.spaceTiny

        RowLayout {
            spacing: Theme.spaceSmall

            Toggle {
                objectName: "mcpSwitch:" + root.name
                checked: root.switchedOn
                Accessible.name: root.name
                onToggled: root.switched("", checked)
            }
            TextLabel {
                Layout.fillWidth: true
                text: root.name
                strong: true
            }
            Spinner {
                visible: root.starting
            }
            Chip {
                visible: root.ofTheFolder
                text: qsTr("This folder's")
            }
            PushButton {
                objectName: "mcpSummary:" + root.name
                visible: root.summary !== ""
                enabled: root.tools.count > 0
                flat: true
                text: root.summary
                trailingIconName: !enabled ? "" : root.unfolded ? "chevron-up" : "chevron-down"
                onClicked: root.unfolded = !root.unfolded
            }
            IconButton {
                objectName: "mcpRestart:" + root.name
                enabled: root.switchedOn
                iconName: "arrow-clockwise"
                text: qsTr("Restart")
                onClicked: root.restartRequested()
            }
            IconButton {
                objectName: "mcpEdit:" + root.name
                visible: !root.ofTheFolder
                iconName: "pencil"
                text: qsTr("Edit")
                onClicked: root.editRequested()
            }
            IconButton {
                objectName: "mcpRemove:" + root.name
                visible: !root.ofTheFolder
                iconName: "trash"
                text: qsTr("Remove")
                onClicked: root.removeRequested()
            }
        }
        TextLabel {
            Layout.fillWidth: true
            text: root.source
            mono: true
            muted: true
            maximumLineCount: 1
        }
        Banner {
            objectName: "mcpProblem:" + root.name
            Layout.fillWidth: true
            Layout.topMargin: Theme.spaceTiny
            visible: root.problem !== ""
            text: qsTr("Not available: %1.").arg(root.problem)
        }
        Divider {
            Layout.fillWidth: true
            Layout.topMargin: Theme.spaceSmall
            visible: root.unfolded && root.tools.count > 0
        }
        Repeater {
            model: root.unfolded ? root.tools : null

            McpToolLine {
                id: line

                Layout.fillWidth: true
                onSwitched: on => root.switched(line.name, on)
            }
        }
    }
}
