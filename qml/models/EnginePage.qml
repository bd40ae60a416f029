import QtQuick
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property Workspace workspace
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)
    readonly property EngineControl engine: Models.engineOf(root.workspace)
    readonly property ModelChoice choice: ModelChoice {}
    readonly property ModelSelector selector: Models.selectorForChoice(root.workspace, root.choice)

    title: qsTr("Built-in engine")
    description: qsTr("Coppice starts llama-server when a session needs it, restarts it after a crash and ends it on quitting.")

    SettingsFileNote {
        editor: root.editor
    }
    Banner {
        Layout.fillWidth: true
        visible: text !== ""
        text: root.engine.failed ? root.engine.status : root.selector.error
    }
    EngineCard {
        Layout.fillWidth: true
        engine: root.engine
        selector: root.selector
    }
    SettingField {
        editor: root.editor
        path: ["engine", "modelFile"]
        label: qsTr("Model file")
        placeholder: qsTr("The downloaded one")
        literal: true
        wide: true
    }
    SettingField {
        editor: root.editor
        path: ["engine", "contextWindow"]
        label: qsTr("Context window, in tokens")
        description: qsTr("A larger one needs more memory.")
        placeholder: "16384"
    }
    SettingField {
        editor: root.editor
        path: ["engine", "program"]
        label: qsTr("Program")
        placeholder: qsTr("llama-server, from the PATH")
        literal: true
        wide: true
    }
    SettingField {
        editor: root.editor
        path: ["engine", "arguments"]
        label: qsTr("Extra arguments")
        description: qsTr("A JSON list.")
        placeholder: qsTr('such as ["--threads", "8"]')
        wide: true
    }
}
