import QtQuick
import QtQuick.Layouts
import Coppice

// The models that were found, and the built-in engine.
ColumnLayout {
    id: root

    required property Workspace workspace
    required property ModelSelector selector
    readonly property ServerList servers: Models.serversOf(root.workspace)

    spacing: Theme.spaceMedium

    Card {
        Layout.fillWidth: true
        visible: found.count > 0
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
    EngineCard {
        Layout.fillWidth: true
        engine: Models.engineOf(root.workspace)
        selector: root.selector
        isMainAction: found.count === 0
    }
    RowLayout {
        spacing: Theme.spaceTiny

        TextLabel {
            Layout.fillWidth: true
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
