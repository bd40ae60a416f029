import QtQuick
import Coppice

// The menu and the dialogs through which a pane acts on entries. Each is made only when it is needed.
Item {
    id: root

    required property SessionViewModel session
    required property Workspace workspace
    readonly property EntryActions actions: actions
    readonly property bool canChange: !root.session.readOnly && !root.session.turn.running
    readonly property bool summaryWaits: root.session.context.summary !== "" && (root.session.context.stage === ContextState.Warming || root.session.context.stage === ContextState.Ready)

    // The user asked for something that will show at the end of the transcript.
    signal wentOn

    function present(popup: string, inputs: var): void {
        popups.setSource("");
        popups.setSource(popup, Object.assign({ commands: root }, inputs));
    }

    function showMenu(entry: int, anchor: Item, at: point, selection: TextSelection): void {
        const here = anchor.mapToItem(root, at.x, at.y);
        if (entry > 0)
            root.present("EntryMenu.qml", { entry, selection, x: here.x, y: here.y });
    }

    function regenerate(entry: int): void {
        actions.regenerate(entry, null);
        root.wentOn();
    }

    function regenerateWithAnother(entry: int): void {
        root.present("RegenerateDialog.qml", { entry });
    }

    function label(entry: int): void {
        root.present("LabelDialog.qml", { entry });
    }

    function compare(entry: int): void {
        const rival = actions.rivalOf(entry);
        if (rival > 0)
            root.present("CompareDialog.qml", { first: rival, second: actions.tipBelow(entry) });
        else
            Navigation.toast(qsTr("There is only one branch so far"));
    }

    function deleteBranch(entry: int): void {
        const start = actions.startOfBranch(entry);
        if (start > 0)
            actions.deleteFrom(start);
        else
            Navigation.toast(qsTr("This lies before the first branch point"));
    }

    function undoRewrite(entry: int): void {
        actions.undoRewrite(entry);
        Navigation.toast(qsTr("Going on from before it. What came after stays in the tree."));
    }

    function editWaitingSummary(): void {
        root.present("SummaryDialog.qml", { entry: 0, summary: root.session.context.summary });
    }

    EntryActions {
        id: actions

        session: root.session
        workspace: root.workspace
        onCopied: Navigation.toast(qsTr("Copied"))
        onFailed: reason => Navigation.toast(reason)
        onWasRead: (entry, text) => {
            if (actions.isCompaction(entry))
                root.present("SummaryDialog.qml", { entry, summary: text });
            else
                root.present("WholeTextDialog.qml", { entry, text });
        }
        onDeleted: undo => {
            const navigation = Navigation; // this pane may be gone by then
            const run = () => undo.run(); // Qt 6.8 crashes on a method that is called apart from its object
            undo.failed.connect(reason => navigation.toastWithUndo(reason, run));
            Navigation.toastWithUndo(qsTr("Branch deleted"), run);
        }
    }

    Loader {
        id: popups
    }
}
