pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Coppice

// The Context tab: the session's requests, and all that one of them holds.
Item {
    id: root

    required property SessionViewModel session

    RequestTimeline {
        id: requests

        session: root.session
        active: root.visible
    }

    RequestInspector {
        id: request

        session: root.session
        active: root.visible
        onTextReady: (title, pieces) => reader.read(title, pieces)
    }

    ScrollList {
        id: parts

        objectName: "promptParts"
        anchors.fill: parent
        model: request.error === "" ? request.parts : null
        currentIndex: -1
        activeFocusOnTab: true
        reuseItems: true
        Accessible.name: qsTr("Parts of the request")
        section.property: "group"
        section.delegate: SectionLabel {
            required property string section

            text: section
            topPadding: Theme.spaceMedium
            bottomPadding: Theme.spaceTiny
            leftPadding: Theme.spaceMedium
        }

        header: ColumnLayout {
            width: parts.width
            spacing: 0

            TimelineView {
                Layout.margins: Theme.spaceMedium
                visible: requests.bars.count > 0
                timeline: requests
                chosenEntry: request.entry
                onPicked: (entry, aside) => {
                    root.session.reveal(entry);
                    if (!aside)
                        request.entry = entry;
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
                    currentIndex: request.entry === 0 ? 0 : 1
                    onPicked: index => request.entry = index === 0 ? 0 : root.session.viewed
                }

                Item {
                    Layout.fillWidth: true
                }

                IconButton {
                    objectName: "showBody"
                    enabled: request.loaded && request.error === ""
                    iconName: "braces"
                    text: qsTr("Show the exact body")
                    onClicked: request.openBody()
                }
            }

            EmptyState {
                Layout.fillWidth: true
                visible: !request.loaded || request.error !== ""
                text: request.error || qsTr("Reading the request…")
            }

            ColumnLayout {
                Layout.leftMargin: Theme.spaceMedium
                Layout.rightMargin: Theme.spaceMedium
                visible: request.loaded && request.error === ""
                spacing: Theme.spaceMedium

                RequestSummary {
                    inspector: request
                }

                PromptMap {
                    inspector: request
                    onPicked: part => {
                        parts.currentIndex = part;
                        parts.positionViewAtIndex(part, ListView.Center);
                    }
                }
            }

            // A header grows upwards, which would leave its top out of sight.
            onHeightChanged: if (parts.contentY <= 0)
                Qt.callLater(parts.positionViewAtBeginning)
        }

        delegate: PromptPartRow {
            id: row

            required property int index
            required property int entry

            width: parts.width
            horizontalPadding: Theme.spaceMedium
            highlighted: row.ListView.isCurrentItem
            ringed: row.highlighted && parts.activeFocus
            focusPolicy: Qt.NoFocus
            Keys.onReturnPressed: row.clicked()
            onClicked: request.openPart(row.index)
        }
    }

    ModalDialog {
        id: reader

        function read(title: string, pieces: list<string>): void {
            reader.title = title;
            text.model = pieces;
            reader.open();
        }

        preferredWidth: Theme.scaled(820)
        acceptText: qsTr("Copy")
        onAccepted: request.copyOpenedText()
        onClosed: text.model = []

        ScrollList {
            id: text

            objectName: "openedText"
            Layout.fillWidth: true
            Layout.fillHeight: true
            implicitHeight: Theme.scaled(480)

            delegate: SelectableText {
                required property string modelData

                width: ListView.view.width - Theme.spaceMedium
                text: modelData
                mono: true
            }
        }
    }
}
