import QtQuick
import Coppice

PopupMenu {
    id: root

    required property EntryCommands commands
    required property int entry
    property TextSelection selection: null
    // What takes the focus waits until the menu has given it back.
    property var afterClosing: null

    readonly property EntryActions actions: root.commands.actions
    readonly property SessionViewModel session: root.commands.session
    readonly property bool isRequest: root.actions.isRequest(root.entry)
    readonly property bool isMessage: root.isRequest || root.actions.isReply(root.entry)

    // The arrow keys skip only what is disabled.
    component Offer: MenuEntry {
        property bool applies: true
        property bool allowed: true

        visible: applies
        enabled: applies && allowed
    }

    objectName: "entryMenu"
    implicitWidth: Theme.scaled(260)
    focus: true
    Component.onCompleted: root.open()
    onClosed: {
        const act = root.afterClosing;
        if (act)
            act();
    }

    Offer {
        applies: root.selection !== null && !root.selection.empty
        text: qsTr("Copy the selection")
        iconName: "cursor-text"
        keys: "Ctrl+C"
        onTriggered: root.selection.copy()
    }
    Offer {
        text: qsTr("Copy the whole text")
        iconName: "clipboard"
        onTriggered: root.actions.copy(root.entry)
    }
    Offer {
        applies: root.actions.isSpilled(root.entry) || root.actions.isCompaction(root.entry)
        text: root.actions.isSpilled(root.entry) ? qsTr("Open in full") : qsTr("Edit the summary…")
        iconName: "file-text"
        onTriggered: root.actions.read(root.entry)
    }
    MenuRule {}
    Offer {
        text: qsTr("Go on from here")
        iconName: "signpost-split"
        onTriggered: {
            root.session.view(root.entry);
            root.afterClosing = Navigation.composerRequested;
        }
    }
    Offer {
        applies: root.isRequest
        allowed: root.commands.canChange
        text: qsTr("Edit and resend")
        iconName: "pencil"
        onTriggered: root.session.editMessage(root.entry)
    }
    Offer {
        applies: root.isMessage
        allowed: root.commands.canChange
        text: root.isRequest ? qsTr("Get a new reply") : qsTr("Regenerate")
        iconName: "arrow-clockwise"
        onTriggered: root.commands.regenerate(root.entry)
    }
    Offer {
        applies: root.isMessage
        allowed: root.commands.canChange
        text: qsTr("Try another model…")
        iconName: "cpu"
        onTriggered: root.afterClosing = () => root.commands.regenerateWithAnother(root.entry)
    }
    Offer {
        applies: root.actions.isRewrite(root.entry)
        allowed: root.commands.canChange
        text: qsTr("Undo")
        iconName: "arrow-counterclockwise"
        onTriggered: root.commands.undoRewrite(root.entry)
    }
    Offer {
        text: qsTr("Fork into a new session")
        iconName: "box-arrow-up-right"
        onTriggered: root.actions.fork(root.entry)
    }
    Offer {
        text: qsTr("Compare branches…")
        iconName: "layout-split"
        onTriggered: root.afterClosing = () => root.commands.compare(root.entry)
    }
    MenuRule {}
    Offer {
        text: qsTr("Label…")
        iconName: "tag"
        onTriggered: root.afterClosing = () => root.commands.label(root.entry)
    }
    Offer {
        applies: root.isMessage
        allowed: !root.session.readOnly
        text: root.actions.isPinned(root.entry) ? qsTr("Unpin") : qsTr("Pin through compactions")
        iconName: "pin-angle"
        onTriggered: root.actions.setPinned(root.entry, !root.actions.isPinned(root.entry))
    }
    Offer {
        applies: (root.isMessage || root.actions.isResult(root.entry)) && root.actions.isOnShow(root.entry)
        allowed: root.commands.canChange
        text: qsTr("Leave out of the context")
        iconName: "eye-slash"
        onTriggered: root.actions.leaveOut(root.entry)
    }
    MenuRule {}
    Offer {
        applies: root.actions.startOfBranch(root.entry) > 0
        allowed: root.commands.canChange
        text: qsTr("Delete this branch")
        iconName: "trash"
        destructive: true
        onTriggered: root.commands.deleteBranch(root.entry)
    }
    Offer {
        allowed: root.commands.canChange && !root.actions.isRoot(root.entry)
        text: qsTr("Delete from here on")
        iconName: "trash"
        destructive: true
        onTriggered: root.actions.deleteFrom(root.entry)
    }
}
