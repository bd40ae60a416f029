import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)

    title: qsTr("Context")
    description: qsTr("When and how a long conversation is made smaller.")

    SettingsFileNote {
        editor: root.editor
    }
    SettingField {
        editor: root.editor
        path: ["context", "thresholdPercent"]
        label: qsTr("Compact at, in per cent of the window")
        description: qsTr("From 30 to 95.")
        placeholder: "70"
    }
    SettingField {
        editor: root.editor
        path: ["context", "thresholdTokens"]
        label: qsTr("Or at, in tokens")
        placeholder: qsTr("Not set")
    }
    SettingField {
        editor: root.editor
        path: ["context", "keptTokens"]
        label: qsTr("Newest tokens kept word for word")
        description: qsTr("The default is scaled down for a window under 128k.")
        placeholder: "16000"
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "timing"]
        label: qsTr("Apply a summary")
        values: ["background", "late", "blocking"]
        labels: [qsTr("As soon as it is warm"), qsTr("When room runs out"), qsTr("While I wait")]
    }
    SettingChoice {
        editor: root.editor
        path: ["context", "summary"]
        label: qsTr("Write summaries by")
        values: ["automatic", "replay", "serialised", "extractive"]
        labels: [qsTr("What suits the server"), qsTr("Replay"), qsTr("Serialised text"), qsTr("Extracts, no model")]
    }
    SettingField {
        editor: root.editor
        path: ["context", "summaryModel"]
        label: qsTr("Model for serialised summaries")
        description: qsTr("A cheaper one of the same server.")
        placeholder: qsTr("The session's")
        literal: true
    }
    SettingToggle {
        editor: root.editor
        path: ["context", "prune"]
        label: qsTr("Prune old tool output")
        byDefault: true
    }
    SettingToggle {
        editor: root.editor
        path: ["context", "keepAlive"]
        label: qsTr("Keep a paid cache alive")
        description: qsTr("Only while that is expected to pay.")
        byDefault: true
    }
    SettingToggle {
        editor: root.editor
        path: ["context", "compactTool"]
        label: qsTr("Let the model ask for a compaction")
    }
    SectionLabel {
        Layout.topMargin: Theme.spaceSmall
        text: qsTr("The server's cache")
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
