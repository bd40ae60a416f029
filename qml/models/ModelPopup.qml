import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// Finds a model, and sets how it thinks.
T.Popup {
    id: root

    required property Workspace workspace
    required property ModelSelector selector
    // The model is for one reply, and nothing else is set.
    property bool oneOff: false
    readonly property ServerList servers: Models.serversOf(root.workspace)
    readonly property SettingsEditor editor: Models.editorOf(root.workspace)
    readonly property list<string> levels: ["", "off", "low", "medium", "high"]

    function showServers(): void {
        root.close();
        Navigation.pageRequested("settings", "servers");
    }

    y: -root.height - Theme.spaceTiny
    width: Theme.scaled(500)
    height: Theme.scaled(root.oneOff ? 320 : 400)
    margins: Theme.spaceSmall
    padding: Theme.spaceSmall
    focus: true
    background: PopupSurface {}
    onAboutToShow: root.servers.refresh()

    ColumnLayout {
        anchors.fill: parent
        spacing: Theme.spaceSmall

        LineField {
            id: search

            objectName: "modelSearch"
            Layout.fillWidth: true
            focus: true
            iconName: "search"
            placeholderText: qsTr("Find a model")
            onAccepted: modelOffers.activate(Math.max(0, list.currentIndex))
            Keys.onUpPressed: list.decrementCurrentIndex()
            Keys.onDownPressed: list.incrementCurrentIndex()
        }
        ModelOfferList {
            id: list

            Layout.fillWidth: true
            Layout.fillHeight: true
            visible: modelOffers.count > 0
            showsCursor: true
            offers: ModelOffers {
                id: modelOffers

                servers: root.servers
                selector: root.selector
                filter: search.text
                oneOff: root.oneOff
                onPicked: root.close()
                onMendingRequested: root.showServers()
            }
        }
        EmptyState {
            Layout.fillWidth: true
            Layout.fillHeight: true
            visible: modelOffers.count === 0
            text: root.servers.searching ? qsTr("Looking for models…") : search.text ? qsTr("No model has that name.") : qsTr("No server was found on this computer.")
            actionText: root.servers.searching || search.text ? "" : qsTr("Add a server")
            onTriggered: root.showServers()
        }
        Divider {
            Layout.fillWidth: true
            visible: !root.oneOff
        }
        RowLayout {
            Layout.leftMargin: Theme.spaceSmall
            visible: !root.oneOff

            TextLabel {
                Layout.fillWidth: true
                text: qsTr("Thinking")
                muted: true
            }
            Segments {
                objectName: "thinkingLevels"
                labels: [qsTr("Default"), qsTr("Off"), qsTr("Low"), qsTr("Medium"), qsTr("High")]
                currentIndex: root.levels.indexOf(root.selector.thinking)
                onPicked: index => root.selector.useThinking(root.levels[index])
            }
        }
        RowLayout {
            Layout.leftMargin: Theme.spaceSmall
            visible: !root.oneOff

            TextLabel {
                Layout.fillWidth: true
                text: qsTr("Preset")
                muted: true
            }
            Choice {
                objectName: "presetChoice"
                Accessible.name: qsTr("Preset")
                model: [qsTr("None"), ...root.editor.presets]
                currentIndex: Array.from(root.editor.presets).indexOf(root.selector.preset) + 1
                onActivated: index => root.selector.usePreset(index > 0 ? root.editor.presets[index - 1] : "")
            }
            PushButton {
                text: qsTr("Servers…")
                flat: true
                onClicked: root.showServers()
            }
        }
    }
}
