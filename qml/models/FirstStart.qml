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

    Banner {
        objectName: "modelError"
        Layout.fillWidth: true
        visible: text !== ""
        text: root.selector.error
    }
    Card {
        Layout.fillWidth: true
        visible: root.offering && found.count > 0
        implicitHeight: Math.min(list.contentHeight, 7 * Theme.rowHeight) + 2 * Theme.spaceSmall

        ModelOfferList {
            id: list

            anchors.fill: parent
            anchors.margins: Theme.spaceSmall
            activeFocusOnTab: true
            offers: ModelOffers {
                id: found

                servers: root.servers
                selector: root.selector
                onPicked: Navigation.composerRequested()
                onMendingRequested: Navigation.pageRequested("settings", "servers")
            }
        }
    }
    Lazy {
        Layout.fillWidth: true
        visible: active
        active: root.offering
        sourceComponent: EngineCard {
            engine: Models.engineOf(root.workspace)
            selector: root.selector
            isMainAction: found.count === 0
        }
    }
    RowLayout {
        visible: root.offering
        spacing: Theme.spaceTiny

        TextLabel {
            Layout.fillWidth: true
            Layout.leftMargin: Theme.spaceTiny
            text: root.servers.searching ? qsTr("Looking for servers…") : found.count > 0 ? qsTr("Pick a model to begin.") : qsTr("No running server and no key was found.")
            muted: true
        }
        PushButton {
            text: qsTr("Look again")
            flat: true
            onClicked: root.servers.refresh()
        }
        PushButton {
            objectName: "addServerAtStart"
            text: qsTr("Add a server or a key…")
            flat: true
            onClicked: Navigation.pageRequested("settings", "servers")
        }
    }
}
