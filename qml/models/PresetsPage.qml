import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)

    title: qsTr("Presets")
    description: qsTr("A preset saves a system prompt, a thinking level and sampling settings under a name. Pick one where you pick the model.")

    SettingsFileNote {
        editor: root.editor
    }
    NamedEntries {
        id: preset

        editor: root.editor
        group: "presets"
        names: Array.from(root.editor.presets)
        placeholder: qsTr("Name of a new preset")
    }
    ColumnLayout {
        visible: preset.current !== ""
        spacing: Theme.spaceLarge

        TextLabel {
            text: qsTr("System prompt")
        }
        AreaField {
            id: prompt

            readonly property SettingValue value: SettingValue {
                editor: root.editor
                path: ["presets", preset.current, "systemPrompt"]
            }

            objectName: "presetPrompt"
            Layout.fillWidth: true
            Layout.minimumHeight: Theme.scaled(72)
            text: prompt.value.text
            placeholderText: qsTr("In place of Coppice's own, for new sessions")
            onEditingFinished: prompt.value.save(prompt.text, true)
        }
        SettingChoice {
            editor: root.editor
            path: ["presets", preset.current, "thinking"]
            label: qsTr("Thinking")
            values: ["", "off", "low", "medium", "high"]
            labels: [qsTr("Default"), qsTr("Off"), qsTr("Low"), qsTr("Medium"), qsTr("High")]
        }
        SettingField {
            editor: root.editor
            path: ["presets", preset.current, "temperature"]
            label: qsTr("Temperature")
            description: qsTr("From 0 to 2. Left out for models that refuse it.")
            placeholder: qsTr("Default")
        }
        SettingField {
            editor: root.editor
            path: ["presets", preset.current, "topP"]
            label: qsTr("Top p")
            placeholder: qsTr("Default")
        }
        SettingField {
            editor: root.editor
            path: ["presets", preset.current, "contextWindow"]
            label: qsTr("Context window, in tokens")
            description: qsTr("Ollama loads the model with it. Elsewhere it can only make the window smaller.")
            placeholder: qsTr("Default")
        }
        SettingToggle {
            editor: root.editor
            path: ["presets", preset.current, "longCache"]
            label: qsTr("Long cache lifetime")
            description: qsTr("An hour at Anthropic, up to a day at OpenAI. Writing to the cache may cost more.")
        }
        SettingField {
            editor: root.editor
            path: ["presets", preset.current, "extra"]
            label: qsTr("Extra request JSON")
            description: qsTr("Added to every request. A null removes a field.")
            placeholder: '{"seed": 1}'
            wide: true
        }
    }
    SettingChoice {
        editor: root.editor
        path: ["preset"]
        label: qsTr("Preset for new sessions")
        visible: preset.current !== ""
        literal: true
        values: ["", ...root.editor.presets]
        labels: [qsTr("None"), ...root.editor.presets]
    }
}
