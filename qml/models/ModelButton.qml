import QtQuick
import Coppice

// Names the model, and opens the list of others.
PushButton {
    id: root

    required property Workspace workspace
    required property ModelSelector selector
    readonly property EngineControl engine: Models.engineOf(root.workspace)
    readonly property string title: root.selector.modelName || qsTr("Choose a model")

    function offerModels(): void {
        popup.open({ workspace: root.workspace, selector: root.selector });
    }

    objectName: "modelButton"
    flat: true
    iconName: root.selector.busy || root.engine.busy ? "hourglass-split" : "cpu"
    trailingIconName: "chevron-down"
    text: root.engine.busy ? root.engine.status : root.selector.thinking ? qsTr("%1 · thinking %2").arg(root.title).arg(root.selector.thinking) : root.title
    onClicked: root.offerModels()

    AppAction {
        menu: "Conversation"
        text: qsTr("Choose the model…")
        iconName: "cpu"
        shortcut: "Ctrl+M"
        slash: "model"
        enabled: root.enabled && root.visible
        onTriggered: root.offerModels()
    }
    DeferredPopup {
        id: popup

        view: Qt.resolvedUrl("ModelPopup.qml")
        onClosed: Navigation.composerRequested()
    }
}
