import QtQuick
import QtQuick.Layouts
import Coppice

// One tool of an MCP server: its switch, what the model is told of it, and its size.
RowLayout {
    id: root

    required property string name
    required property string description
    required property int tokens
    required property bool switchedOn

    signal switched(on: bool)

    spacing: Theme.spaceSmall

    Toggle {
        id: toggle

        objectName: "mcpTool:" + root.name
        checked: root.switchedOn
        Accessible.name: root.name
        Accessible.description: root.description
        onToggled: root.switched(toggle.checked)
    }
    TextLabel {
        Layout.maximumWidth: Theme.scaled(280)
        text: root.name
        mono: true
        muted: !root.switchedOn
        maximumLineCount: 1
    }
    TextLabel {
        Layout.fillWidth: true
        text: root.description
        muted: true
        font.pixelSize: Theme.codeSize

        Tip {
            text: root.description
        }
    }
    TextLabel {
        Layout.rightMargin: Theme.spaceSmall
        text: qsTr("%L1 tokens").arg(root.tokens)
        mono: true
        muted: !root.switchedOn
    }
}
