import QtQuick
import Coppice

// What floats above the panes.
Item {
    id: root

    required property Shell shell
    required property Item middlePane
    property bool quitting: false
    property int renamed: 0

    signal quitConfirmed

    function allowsQuitting(): bool {
        if (root.quitting || root.shell.workspace.attention.working === 0)
            return true;
        quitQuestion.open({});
        return false;
    }

    Toast {
        id: toast

        x: root.middlePane.x + Math.round((root.middlePane.width - toast.width) / 2)
        widest: Math.min(root.middlePane.width - 2 * Theme.spaceLarge, Theme.scaled(600))
        y: Theme.toolbarHeight + Theme.spaceMedium
    }
    DeferredPopup {
        id: commands

        view: Qt.resolvedUrl("CommandPalette.qml")
    }
    DeferredPopup {
        id: rename

        view: Qt.resolvedUrl("../sessions/RenameDialog.qml")
    }
    Connections {
        function onRenamed(title: string): void {
            root.shell.keeper.rename(root.renamed, title);
        }

        target: rename.popup
    }
    DeferredPopup {
        id: quitQuestion

        view: Qt.resolvedUrl("QuitDialog.qml")
    }
    Connections {
        function onAccepted(): void {
            root.quitting = true;
            root.quitConfirmed();
        }

        target: quitQuestion.popup
    }
    Connections {
        function onPaletteRequested(): void {
            commands.open({ shell: root.shell });
        }

        function onRenameRequested(session: int): void {
            root.renamed = session;
            rename.open({ name: root.shell.sessions.titleOf(session) });
        }

        target: root.shell
    }
}
