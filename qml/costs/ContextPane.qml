pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Coppice

// The Context tab: the session's requests, and all that one of them holds.
Item {
    id: root

    required property SessionViewModel session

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
        topMargin: overview.height
        onTopMarginChanged: if (parts.contentY <= parts.originY)
            parts.contentY = parts.originY - parts.topMargin

        delegate: PromptPartRow {
            id: row

            required property int index

            width: parts.width
            horizontalPadding: Theme.spaceMedium
            highlighted: row.ListView.isCurrentItem
            ringed: row.highlighted && parts.activeFocus
            focusPolicy: Qt.NoFocus
            Keys.onReturnPressed: row.clicked()
            onClicked: request.openPart(row.index)
        }

        // Qt 6.4 cannot make a header from a bound component.
        RequestOverview {
            id: overview

            parent: parts.contentItem
            y: parts.originY - overview.height
            width: parts.width
            session: root.session
            inspector: request
            onPartPicked: part => {
                parts.currentIndex = part;
                parts.positionViewAtIndex(part, ListView.Center);
            }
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
        rejectText: qsTr("Close")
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
