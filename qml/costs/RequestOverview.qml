import QtQuick
import QtQuick.Layouts
import Coppice

// The timeline of a session's requests, and the figures and the map of the chosen one.
ColumnLayout {
    id: root

    required property SessionViewModel session
    required property RequestInspector inspector
    readonly property bool ready: root.inspector.loaded && root.inspector.error === ""

    signal partPicked(part: int)

    spacing: 0

    RequestTimeline {
        id: requests

        session: root.session
        active: root.visible
    }

    TimelineView {
        Layout.margins: Theme.spaceMedium
        visible: requests.bars.count > 0
        timeline: requests
        chosenRequest: root.inspector.request || (root.ready ? root.inspector.shownRequest : 0)
        onPicked: (entry, request) => {
            if (entry !== 0)
                root.session.reveal(entry);
            root.inspector.request = request;
        }
    }

    Divider {
        Layout.fillWidth: true
        visible: requests.bars.count > 0
    }

    RowLayout {
        Layout.margins: Theme.spaceSmall

        Segments {
            objectName: "whichRequest"
            labels: [qsTr("Next request"), qsTr("As sent")]
            currentIndex: root.inspector.entry === 0 && root.inspector.request === 0 ? 0 : 1
            onPicked: index => {
                root.inspector.request = 0;
                root.inspector.entry = index === 0 ? 0 : root.session.viewed;
            }
        }

        Item {
            Layout.fillWidth: true
        }

        IconButton {
            objectName: "showBody"
            enabled: root.ready
            iconName: "braces"
            text: qsTr("Show the exact body")
            onClicked: root.inspector.openBody()
        }
    }

    EmptyState {
        Layout.fillWidth: true
        visible: !root.ready
        // An entry may lie before the first request, and that is no failure.
        failed: root.inspector.error !== "" && (root.inspector.entry === 0 || root.inspector.request !== 0)
        text: root.inspector.error || qsTr("Reading the request…")
        actionText: failed ? qsTr("Try again") : ""
        onTriggered: root.inspector.reload()
    }

    ColumnLayout {
        Layout.leftMargin: Theme.spaceMedium
        Layout.rightMargin: Theme.spaceMedium
        visible: root.ready
        spacing: Theme.spaceMedium

        RequestSummary {
            inspector: root.inspector
        }

        PromptMap {
            inspector: root.inspector
            onPicked: part => root.partPicked(part)
        }
    }
}
