import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)

    title: qsTr("Models and prices")
    description: qsTr("Limits and prices come from the server and from a bundled catalogue. What you enter here overrides both.")

    SettingsFileNote {
        editor: root.editor
    }
    SettingField {
        editor: root.editor
        path: ["model"]
        label: qsTr("Model for new sessions")
        description: qsTr("Changes whenever you pick a model.")
        placeholder: qsTr("server/model")
        literal: true
        wide: true
    }
    SettingRow {
        label: qsTr("Catalogue")
        description: root.editor.catalogueNews || qsTr("Prices and limits from LiteLLM, fetched only when you ask.")

        PushButton {
            objectName: "refreshCatalogue"
            text: qsTr("Refresh")
            onClicked: root.editor.refreshCatalogue()
        }
    }
    PageHeading {
        text: qsTr("Your own prices and limits")
    }
    NamedEntries {
        id: tuned

        editor: root.editor
        group: "models"
        names: Array.from(root.editor.tunedModels)
        placeholder: qsTr("Model ID")
    }
    ColumnLayout {
        visible: tuned.current !== ""
        spacing: Theme.spaceLarge

        SettingField {
            editor: root.editor
            path: ["models", tuned.current, "contextWindow"]
            label: qsTr("Context window, in tokens")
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
            description: qsTr("Dollars per million tokens: input, output, cache read, cache write.")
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
    PageHeading {
        text: qsTr("Spending caps")
    }
    SettingField {
        editor: root.editor
        path: ["caps", "session"]
        label: qsTr("Dollars per session")
        placeholder: qsTr("None")
    }
    SettingField {
        editor: root.editor
        path: ["caps", "day"]
        label: qsTr("Dollars per day")
        placeholder: qsTr("None")
    }
    SettingToggle {
        editor: root.editor
        path: ["caps", "allowUnpriced"]
        label: qsTr("Allow unpriced models under a cap")
        description: qsTr("What they spend cannot be counted.")
    }
}
