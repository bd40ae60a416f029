pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// The messages that wait for the running turn.
Card {
    id: root

    required property SessionViewModel session
    required property Draft draft

    implicitHeight: Math.min(list.count, 4) * Theme.rowHeight + 2 * Theme.spaceTiny
    visible: list.count > 0

    ScrollList {
        id: list

        objectName: "queue"
        anchors.fill: parent
        anchors.margins: Theme.spaceTiny
        Accessible.name: qsTr("Waiting messages")
        model: QueueModel {
            id: queue

            session: root.session
        }
        delegate: RowLayout {
            id: row

            required property int index
            required property string preview
            required property bool steers

            width: list.width
            spacing: 0

            Chip {
                Layout.margins: Theme.spaceTiny
                Layout.preferredWidth: Math.max(implicitWidth, Theme.scaled(64))
                text: row.steers ? qsTr("Next step") : qsTr("Afterwards")
                tone: row.steers ? Theme.accent : Theme.textMuted
            }
            TextLabel {
                Layout.fillWidth: true
                leftPadding: Theme.spaceTiny
                text: row.preview
            }
            IconButton {
                objectName: "queueUp:" + row.index
                visible: row.index > 0
                text: qsTr("Move up")
                iconName: "arrow-up"
                onClicked: queue.moveUp(row.index)
            }
            IconButton {
                objectName: "queueSteers:" + row.index
                text: row.steers ? qsTr("Send after this turn") : qsTr("Send at the next step")
                iconName: row.steers ? "hourglass" : "lightning"
                onClicked: queue.setSteers(row.index, !row.steers)
            }
            IconButton {
                objectName: "queueEdit:" + row.index
                text: qsTr("Edit")
                iconName: "pencil"
                onClicked: {
                    Navigation.composerRequested();
                    queue.takeBack(row.index, root.draft);
                }
            }
            IconButton {
                objectName: "queueRemove:" + row.index
                text: qsTr("Remove")
                iconName: "x"
                onClicked: queue.remove(row.index)
            }
        }
    }
}
