pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// What floats above the panes.
Item {
    id: root

    required property Shell shell
    property bool quitting: false
    property int renamed: 0

    signal quitConfirmed

    function allowsQuitting(): bool {
        quitQuestion.active = !root.quitting && root.shell.workspace.attention.working > 0;
        return !quitQuestion.active;
    }

    Toast {
        anchors.horizontalCenter: parent.horizontalCenter
        y: Theme.toolbarHeight + Theme.spaceMedium
    }
    Lazy {
        id: commands

        active: false
        sourceComponent: CommandPalette {
            shell: root.shell
            Component.onCompleted: open()
            onClosed: commands.active = false
        }
    }
    Lazy {
        active: root.renamed !== 0
        sourceComponent: RenameDialog {
            name: root.shell.sessions.titleOf(root.renamed)
            Component.onCompleted: open()
            onRenamed: title => root.shell.keeper.rename(root.renamed, title)
            onClosed: root.renamed = 0
        }
    }
    Lazy {
        id: quitQuestion

        active: false
        sourceComponent: ModalDialog {
            title: qsTr("Quit while a session is working?")
            acceptText: qsTr("Stop and quit")
            Component.onCompleted: open()
            onClosed: quitQuestion.active = false
            onAccepted: {
                root.quitting = true;
                root.quitConfirmed();
            }

            TextLabel {
                text: qsTr("Its turn will stop. Finished steps are kept.")
                muted: true
            }
        }
    }
    Connections {
        function onPaletteRequested(): void {
            commands.active = true;
        }

        function onRenameRequested(session: int): void {
            root.renamed = session;
        }

        target: root.shell
    }
}
