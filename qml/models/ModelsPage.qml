import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)

    title: qsTr("Models and prices")
    description: qsTr("Limits and prices come from the server and from a bundled catalogue. What you enter here outranks both.")

    SettingsFileNote {
        editor: root.editor
    }
    SettingField {
        editor: root.editor
        path: ["model"]
        label: qsTr("Model for new sessions")
        description: qsTr("It follows the one that you last picked.")
        placeholder: qsTr("SERVER/ID")
        literal: true
        wide: true
    }
    SettingRow {
        label: qsTr("Catalogue")
        description: root.editor.catalogueNews || qsTr("Figures from LiteLLM. They are fetched only when you ask.")

        PushButton {
            objectName: "refreshCatalogue"
            text: qsTr("Refresh")
            onClicked: root.editor.refreshCatalogue()
        }
    }
    SectionLabel {
        Layout.topMargin: Theme.spaceSmall
        text: qsTr("Your own figures")
    }
    NamedEntries {
        id: tuned

        editor: root.editor
        group: "models"
        names: Array.from(root.editor.tunedModels)
        placeholder: qsTr("Id of a model")
    }
    ColumnLayout {
        visible: tuned.current !== ""
        spacing: Theme.spaceMedium

        SettingField {
            editor: root.editor
            path: ["models", tuned.current, "contextWindow"]
            label: qsTr("Window, in tokens")
            placeholder: qsTr("Default")
        }
        SettingField {
            editor: root.editor
            path: ["models", tuned.current, "maxOutput"]
            label: qsTr("Longest reply, in tokens")
            placeholder: qsTr("Default")
        }
        SettingField {
            editor: root.editor
            path: ["models", tuned.current, "prices"]
            label: qsTr("Prices")
            description: qsTr("Dollars a million tokens: input, output, cache read, cache write.")
            placeholder: "3, 15, 0.3, 3.75"
        }
        SettingChoice {
            editor: root.editor
            path: ["models", tuned.current, "callsTools"]
            label: qsTr("Calls tools")
            values: ["", "true", "false"]
            labels: [qsTr("As the server says"), qsTr("Yes"), qsTr("No")]
        }
        SettingChoice {
            editor: root.editor
            path: ["models", tuned.current, "seesImages"]
            label: qsTr("Sees images")
            values: ["", "true", "false"]
            labels: [qsTr("As the server says"), qsTr("Yes"), qsTr("No")]
        }
    }
    SectionLabel {
        Layout.topMargin: Theme.spaceSmall
        text: qsTr("Spending")
    }
    SettingField {
        editor: root.editor
        path: ["caps", "session"]
        label: qsTr("Cap for a session, in dollars")
        placeholder: qsTr("None")
    }
    SettingField {
        editor: root.editor
        path: ["caps", "day"]
        label: qsTr("Cap for a day, in dollars")
        placeholder: qsTr("None")
    }
    SettingToggle {
        editor: root.editor
        path: ["caps", "allowUnpriced"]
        label: qsTr("Allow unpriced models under a cap")
        description: qsTr("What they spend cannot be counted.")
    }
}
