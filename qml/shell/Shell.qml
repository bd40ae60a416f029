import QtQuick
import Coppice

// What the areas of one window share.
Item {
    id: root

    required property Workspace workspace
    required property Preferences preferences
    readonly property SessionListModel sessions: SessionListModel {
        workspace: root.workspace
        byProject: root.preferences.groupByProject
    }
    readonly property SessionKeeper keeper: SessionKeeper {
        workspace: root.workspace
        onFailed: message => Navigation.toast(message)
        onRemoved: session => Navigation.toastWithUndo(qsTr("Session deleted"), () => root.keeper.restore(session))
    }
    readonly property Connections trashFailures: Connections {
        function onFailed(message: string): void {
            Navigation.toast(message);
        }

        target: root.workspace.trashEmptier
    }
    readonly property Drafts drafts: Drafts {
        workspace: root.workspace
        onFailed: message => Navigation.toast(message)
    }
    readonly property LogImport logImport: LogImport {
        workspace: root.workspace
    }
    readonly property Exporter exporter: Exporter {
        workspace: root.workspace
        onEnded: message => Navigation.toast(message)
    }
    // "costs" or "settings" while that page stands in place of the session.
    property string page
    property string section
    // At the start, the list and the message box are drawn first. A session's other views wait for that frame.
    property bool hasDrawn: false

    signal paletteRequested
    signal exportRequested(session: int)
    signal renameRequested(session: int)
    signal searchRequested(thisSession: bool)

    function showConversation(): void {
        root.page = "";
        Navigation.composerRequested();
    }

    function startAfresh(): void {
        root.workspace.leaveSession();
        root.showConversation();
    }

    // Once a menu has given the focus back.
    function renameSoon(session: int): void {
        Actions.later(() => root.renameRequested(session));
    }

    function exportSoon(session: int): void {
        Actions.later(() => root.exportRequested(session));
    }

    function archive(session: int, archived: bool): void {
        root.keeper.setArchived(session, archived);
        if (archived)
            Navigation.toastWithUndo(qsTr("Session archived"), () => root.keeper.setArchived(session, false));
    }

    Connections {
        function onPageRequested(page: string, section: string): void {
            root.section = section;
            root.page = page;
        }

        target: Navigation
    }
    Connections {
        function onSessionRequested(): void {
            root.hasDrawn = true;
            root.page = "";
        }

        target: root.workspace
    }
}
