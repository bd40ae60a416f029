import QtQuick
import Coppice

// Marks a branch point, and steps through its branches.
Item {
    id: root

    required property string text
    required property EntryCommands commands

    signal stepped(steps: int)

    implicitHeight: Theme.spaceHuge

    Rectangle {
        y: controls.y + Math.round(controls.height / 2)
        width: controls.x - Theme.spaceSmall
        height: 1
        color: Theme.divider
    }
    Row {
        id: controls

        x: root.width - width
        y: Theme.spaceTiny

        IconButton {
            objectName: "previousBranch"
            visible: root.commands !== null
            text: qsTr("Previous branch")
            iconName: "chevron-left"
            iconSize: Theme.smallIconSize
            focusPolicy: Qt.NoFocus
            onClicked: root.stepped(-1)
        }
        TextLabel {
            objectName: "branchNumber"
            height: Theme.rowHeight
            text: root.text
            mono: true
            muted: true
            Accessible.name: qsTr("Branch %1").arg(root.text)
        }
        IconButton {
            objectName: "nextBranch"
            visible: root.commands !== null
            text: qsTr("Next branch")
            iconName: "chevron-right"
            iconSize: Theme.smallIconSize
            focusPolicy: Qt.NoFocus
            onClicked: root.stepped(1)
        }
    }
}
