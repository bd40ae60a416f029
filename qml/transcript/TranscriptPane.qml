pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// The conversation along the path on show.
FocusScope {
    id: root

    required property SessionViewModel session
    required property Workspace workspace
    readonly property int columnWidth: Math.min(Theme.columnWidth, root.width - 2 * Theme.spaceWide)

    objectName: "transcriptPane"

    EntryCommands {
        id: commands

        session: root.session
        workspace: root.workspace
        onWentOn: list.showEnd()
    }

    BranchMenuActions {
        id: branch

        commands: commands
        transcript: list
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        TranscriptList {
            id: list

            objectName: "transcript"
            Layout.fillWidth: true
            Layout.fillHeight: true
            focus: true
            commands: commands

            transcript: TranscriptModel {
                session: root.session
                keepsRows: !list.selection.empty
                onRequestSent: list.showEnd()
            }

            Lazy {
                anchors.fill: parent
                active: list.list.count === 0 && !list.transcript.loading && list.transcript.error === ""

                sourceComponent: EmptyState {
                    iconName: "chat-left-text"
                    text: qsTr("No messages yet. What you write below starts the conversation.")
                }
            }

            PushButton {
                objectName: "jumpToEnd"
                anchors.horizontalCenter: parent.horizontalCenter
                anchors.bottom: parent.bottom
                anchors.bottomMargin: Theme.spaceSmall
                // Close to the end, it would hide more than it leads to.
                visible: !list.following && (list.list.originY + list.list.contentHeight - list.list.contentY - list.height > 2 * Theme.rowHeight || list.transcript.endShare < 1)
                text: qsTr("To the end")
                iconName: "arrow-down"
                focusPolicy: Qt.NoFocus
                onClicked: list.showEnd()
            }
        }

        Lazy {
            Layout.alignment: Qt.AlignHCenter
            Layout.preferredWidth: root.columnWidth
            Layout.topMargin: Theme.spaceSmall
            active: !root.session.atLeaf
            visible: active

            sourceComponent: Banner {
                objectName: "elsewhere"
                text: qsTr("Continuing from here.")
                tone: Theme.accent
                iconName: "signpost-split"

                PushButton {
                    objectName: "carrySummary"
                    visible: enabled
                    action: branch.carrySummary
                    flat: true

                    Tip {
                        text: qsTr("Go on from here, and tell the model what was learnt on the branch that you leave. The summary is written in the background.")
                    }
                }
                PushButton {
                    objectName: "backToLatest"
                    action: branch.backToLatest
                }
            }
        }

        Lazy {
            Layout.alignment: Qt.AlignHCenter
            Layout.preferredWidth: root.columnWidth
            active: commands.summaryWaits && root.session.atLeaf
            visible: active

            sourceComponent: FoldLine {
                objectName: "waitingSummary"
                entry: 0
                iconName: "diamond"
                text: qsTr("A summary is waiting")
                detail: qsTr("read, edit or discard it")
                badge: ""
                tone: RowLook.Accent
                offer: RowLook.Nothing
                foldable: true
                open: false
                forgotten: false
                commands: list.commands
                onClicked: list.commands.editWaitingSummary()
            }
        }
    }
}
