import QtQuick
import Coppice

// The window's actions on the branch that is on show.
Item {
    id: root

    required property EntryCommands commands
    required property TranscriptList transcript
    readonly property SessionViewModel session: root.commands.session
    readonly property EntryActions actions: root.commands.actions
    readonly property AppAction backToLatest: backToLatest
    readonly property AppAction carrySummary: carrySummary

    function withEntry(entry: int, act: var): void {
        if (entry > 0)
            act(entry);
    }

    AppAction {
        menu: "Branch"
        text: qsTr("Edit the last message")
        iconName: "pencil"
        shortcut: "Ctrl+E"
        slash: "edit"
        enabled: root.commands.canChange
        onTriggered: root.withEntry(root.actions.lastRequest(), root.session.editMessage)
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Regenerate")
        iconName: "arrow-clockwise"
        shortcut: "Ctrl+R"
        slash: "regenerate"
        enabled: root.commands.canChange
        onTriggered: root.withEntry(Math.max(root.actions.lastReply(), root.actions.lastRequest()), root.commands.regenerate)
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Try another model…")
        iconName: "cpu"
        shortcut: "Ctrl+Shift+R"
        enabled: root.commands.canChange
        onTriggered: root.withEntry(Math.max(root.actions.lastReply(), root.actions.lastRequest()), root.commands.regenerateWithAnother)
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Previous branch")
        iconName: "chevron-left"
        shortcut: "Ctrl+["
        onTriggered: root.transcript.switchBranch(root.transcript.lastRow(), -1)
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Next branch")
        iconName: "chevron-right"
        shortcut: "Ctrl+]"
        onTriggered: root.transcript.switchBranch(root.transcript.lastRow(), 1)
    }
    AppAction {
        id: backToLatest

        menu: "Branch"
        text: qsTr("Back to the latest")
        iconName: "arrow-return-left"
        shortcut: "Ctrl+J"
        onTriggered: {
            root.session.view(root.session.leaf);
            root.transcript.showEnd();
        }
    }
    AppAction {
        id: carrySummary

        menu: "Branch"
        text: qsTr("Carry a summary over")
        iconName: "signpost-split"
        enabled: root.commands.canChange && !root.session.atLeaf && !root.actions.isAhead(root.session.viewed, root.session.leaf)
        onTriggered: {
            root.actions.carrySummary();
            Navigation.toast(qsTr("The summary joins this branch when it is written. You can go on meanwhile."));
        }
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Compare branches…")
        iconName: "layout-split"
        slash: "compare"
        onTriggered: root.commands.compare(root.session.viewed)
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Label this point…")
        iconName: "tag"
        slash: "label"
        onTriggered: root.commands.label(root.session.viewed)
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Fork into a new session")
        iconName: "box-arrow-up-right"
        slash: "fork"
        onTriggered: root.actions.fork(root.session.viewed)
    }
    AppAction {
        menu: "Branch"
        text: qsTr("Delete this branch")
        iconName: "trash"
        enabled: root.commands.canChange
        onTriggered: root.commands.deleteBranch(root.session.viewed)
    }
    AppAction {
        menu: "Conversation"
        text: qsTr("Copy the last reply")
        iconName: "clipboard"
        shortcut: "Ctrl+Shift+C"
        slash: "copy"
        onTriggered: root.withEntry(root.actions.lastReply(), root.actions.copy)
    }
    AppAction {
        menu: "Conversation"
        text: qsTr("Read the waiting summary…")
        iconName: "diamond"
        slash: "summary"
        enabled: root.commands.summaryWaits
        onTriggered: root.commands.editWaitingSummary()
    }
}
