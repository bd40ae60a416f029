import QtQuick
import QtQuick.Layouts
import Coppice

// One session's transcript, and below it whatever concerns the next message.
ColumnLayout {
    id: root

    required property Shell shell
    required property SessionViewModel session
    readonly property Workspace workspace: root.shell.workspace

    spacing: 0

    Deferred {
        Layout.fillWidth: true
        Layout.fillHeight: true
        focus: false
        active: root.shell.hasDrawn
        view: Qt.resolvedUrl("../transcript/TranscriptPane.qml")
        inputs: ({
                "session": root.session,
                "workspace": root.workspace
            })
    }
    ColumnLayout {
        Layout.alignment: Qt.AlignHCenter
        Layout.maximumWidth: Theme.columnWidth
        Layout.leftMargin: Theme.spaceWide
        Layout.rightMargin: Theme.spaceWide
        Layout.topMargin: Theme.spaceSmall
        Layout.bottomMargin: Theme.spaceLarge
        Layout.fillHeight: false
        spacing: Theme.spaceSmall

        SessionNotices {
            Layout.fillWidth: true
            session: root.session
            workspace: root.workspace
        }
        RestoreOffer {
            Layout.fillWidth: true
            session: root.session
        }
        SessionGuards {
            Layout.fillWidth: true
            session: root.session
            workspace: root.workspace
            mostDetailHeight: root.height * 0.35
        }
        TextLabel {
            Layout.fillWidth: true
            visible: switcher.selector.modelName === "" && !root.session.readOnly
            text: qsTr("This session was imported. Choose a model to continue it.")
            muted: true
            wrapMode: Text.Wrap
            font.pixelSize: Theme.codeSize
        }
        PriceHint {
            Layout.fillWidth: true
            session: root.session
        }
        QueueList {
            Layout.fillWidth: true
            session: root.session
            draft: composer.draft
        }
        Composer {
            id: composer

            Layout.fillWidth: true
            session: root.session
            draft: root.shell.drafts.of(root.session.sessionId)
            folder: root.session.folder
            canSend: !root.session.readOnly
            onSendRequested: steers => root.shell.drafts.send(root.session, steers)

            ModelSwitcher {
                id: switcher

                Layout.fillWidth: true
                Layout.maximumWidth: implicitWidth
                session: root.session
                workspace: root.workspace
            }
        }
    }
    ConversationActions {
        visible: false
        shown: root.visible
        session: root.session
    }
    Connections {
        function onEditRequested(entry: int): void {
            root.shell.drafts.edit(root.session, entry);
            Navigation.composerRequested();
        }

        target: root.session
    }
}
