pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// Names the model, and opens the list of others.
PushButton {
    id: root

    required property Workspace workspace
    required property ModelSelector selector
    readonly property EngineControl engine: Models.engineOf(root.workspace)
    readonly property string title: root.selector.modelName || qsTr("Choose a model")

    objectName: "modelButton"
    flat: true
    iconName: root.selector.busy || root.engine.busy ? "hourglass-split" : "cpu"
    trailingIconName: "chevron-down"
    text: root.engine.busy ? root.engine.status : root.selector.thinking ? qsTr("%1 · thinking %2").arg(root.title).arg(root.selector.thinking) : root.title
    onClicked: popup.active = true

    AppAction {
        menu: "Conversation"
        text: qsTr("Choose the model…")
        iconName: "cpu"
        shortcut: "Ctrl+M"
        slash: "model"
        enabled: root.enabled && root.visible
        onTriggered: popup.active = true
    }
    Lazy {
        id: popup

        active: false
        onLoaded: (popup.item as ModelPopup).open()
        sourceComponent: ModelPopup {
            parent: root
            y: -height - Theme.spaceTiny
            workspace: root.workspace
            selector: root.selector
            onClosed: {
                popup.active = false;
                Navigation.composerRequested();
            }
        }
    }
}
