pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// Until a model is chosen, offers those that were found and the built-in engine.
ColumnLayout {
    id: root

    required property Workspace workspace
    required property ModelChoice choice
    readonly property ModelSelector selector: Models.selectorForChoice(root.workspace, root.choice)
    readonly property ServerList servers: Models.serversOf(root.workspace)
    readonly property bool offering: !root.choice.made && !root.selector.restoring

    function search(): void {
        if (root.offering && root.visible)
            root.servers.refresh();
    }

    visible: root.offering || root.selector.error !== ""
    spacing: Theme.spaceMedium
    onVisibleChanged: Actions.later(root.search)
    Component.onCompleted: Actions.later(root.search)

    Lazy {
        Layout.fillWidth: true
        visible: active
        active: root.selector.error !== ""
        sourceComponent: Banner {
            objectName: "modelError"
            text: root.selector.error
        }
    }
    Lazy {
        Layout.fillWidth: true
        visible: active
        active: root.offering
        sourceComponent: Deferred {
            view: Qt.resolvedUrl("FirstModels.qml")
            inputs: ({
                    "workspace": root.workspace,
                    "selector": root.selector
                })
        }
    }
}
