import QtQuick
import QtQuick.Layouts
import Coppice

// One side of a comparison.
Card {
    id: root

    required property EntryCommands commands
    required property int tip
    required property int apartFrom
    required property BranchEnds branches

    // The user wants to go on here.
    signal chosen
    // The user wants another branch on this side.
    signal picked(tip: int)

    Layout.fillWidth: true
    Layout.fillHeight: true
    color: Theme.canvas

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: 1
        spacing: 0

        RowLayout {
            Layout.topMargin: Theme.spaceMedium
            Layout.leftMargin: Theme.spaceWide
            Layout.rightMargin: Theme.spaceWide
            spacing: Theme.spaceSmall

            Choice {
                objectName: "branchChoice"
                Layout.fillWidth: true
                model: root.branches.names
                // A new model resets the index, so this has to follow it.
                currentIndex: model.length > 0 ? root.branches.ends.indexOf(root.tip) : -1
                Accessible.name: qsTr("Branch to compare")
                onActivated: index => root.picked(root.branches.ends[index])
            }
            PushButton {
                objectName: "chooseBranch"
                text: qsTr("Go on here")
                onClicked: {
                    root.commands.session.view(root.tip);
                    root.chosen();
                }
            }
        }
        TextLabel {
            Layout.fillWidth: true
            Layout.margins: Theme.spaceSmall
            Layout.leftMargin: Theme.spaceWide
            text: (root.tip === root.commands.session.leaf ? qsTr("The latest · ") : "") + root.commands.actions.describeBranch(root.tip, root.apartFrom)
            muted: true
            font.pixelSize: Theme.codeSize
        }
        Divider {
            Layout.fillWidth: true
        }
        TranscriptList {
            Layout.fillWidth: true
            Layout.fillHeight: true

            transcript: TranscriptModel {
                session: root.commands.session
                tip: root.tip
                apartFrom: root.apartFrom
            }
        }
    }
}
