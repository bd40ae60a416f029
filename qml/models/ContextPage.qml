import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)

    title: qsTr("Context")
    description: qsTr("When the context fills, older turns are summarised and old tool output is pruned. The originals stay in the tree.")

    SettingsFileNote {
        editor: root.editor
    }
    SettingField {
        editor: root.editor
        path: ["context", "thresholdPercent"]
        label: qsTr("Compaction threshold")
        description: qsTr("Per cent of the context window, from 30 to 95.")
        placeholder: "70"
    }
    SettingField {
        editor: root.editor
        path: ["context", "thresholdTokens"]
        label: qsTr("Threshold in tokens")
        description: qsTr("Used in place of the percentage.")
        placeholder: qsTr("Not set")
    }
    SettingField {
        editor: root.editor
        path: ["context", "keptTokens"]
        label: qsTr("Recent tokens to keep")
        description: qsTr("They stay word for word. The default is smaller for a window under 128k.")
        placeholder: "16000"
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "timing"]
        label: qsTr("When to compact")
        values: ["background", "late", "blocking"]
        labels: [qsTr("In the background"), qsTr("Prepare, apply late"), qsTr("While I wait")]
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "summary"]
        label: qsTr("Summary method")
        description: qsTr("A replay reuses the cached prompt. Serialised text sends the old turns afresh.")
        values: ["automatic", "replay", "serialised", "extractive"]
        labels: [qsTr("Automatic"), qsTr("Replay"), qsTr("Serialised text"), qsTr("Extracts, no model")]
    }
    SettingField {
        editor: root.editor
        path: ["context", "summaryModel"]
        label: qsTr("Model for serialised summaries")
        description: qsTr("A cheaper model on the same server.")
        placeholder: qsTr("The session's model")
        literal: true
    }
    SettingToggle {
        editor: root.editor
        path: ["context", "prune"]
        label: qsTr("Prune old tool output")
        description: qsTr("Old results become one-line markers, which the model can look up.")
        byDefault: true
    }
    SettingToggle {
        editor: root.editor
        path: ["context", "keepAlive"]
        label: qsTr("Keep a paid cache alive")
        description: qsTr("Refreshes it during a pause, while that costs less than losing it.")
        byDefault: true
    }
    SettingToggle {
        editor: root.editor
        path: ["context", "compactTool"]
        label: qsTr("Let the model ask for a compaction")
    }
    PageHeading {
        text: qsTr("The server's cache")
    }
    TextLabel {
        Layout.fillWidth: true
        Layout.topMargin: -Theme.spaceSmall
        text: qsTr("Coppice learns these from the server's replies. Set one only if it has learnt wrongly.")
        muted: true
        wrapMode: Text.Wrap
        font.pixelSize: Theme.codeSize
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "reusesPrefixes"]
        label: qsTr("Reuses prefixes")
        values: ["", "true", "false"]
        labels: [qsTr("As observed"), qsTr("Yes"), qsTr("No")]
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "overlapsRequests"]
        label: qsTr("Runs requests side by side")
        values: ["", "true", "false"]
        labels: [qsTr("As observed"), qsTr("Yes"), qsTr("No")]
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "keepsTwoPrefixes"]
        label: qsTr("Keeps two prefixes")
        values: ["", "true", "false"]
        labels: [qsTr("As observed"), qsTr("Yes"), qsTr("No")]
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "sharesCompute"]
        label: qsTr("Background work slows live turns")
        values: ["", "true", "false"]
        labels: [qsTr("As observed"), qsTr("Yes"), qsTr("No")]
    }
}
