import QtQuick
import Coppice

// Says when the folder's files are not those of the entry on show, and offers to restore them.
Banner {
    id: root

    required property SessionViewModel session
    readonly property bool canChange: root.session.folder !== "" && !root.session.turn.running && !root.session.readOnly && !restorePlan.restoring

    objectName: "restoreOffer"
    visible: restorePlan.restoring || (root.canChange && (restorePlan.offered || restorePlan.cutShort))
    tone: restorePlan.cutShort ? Theme.warning : Theme.accent
    iconName: restorePlan.restoring ? "hourglass-split" : restorePlan.cutShort ? "exclamation-triangle" : "file-earmark-diff"
    text: {
        if (restorePlan.restoring)
            return qsTr("Restoring the files…");
        if (restorePlan.cutShort)
            return qsTr("The last restore did not write all of its files.");
        if (restorePlan.files.count === 1)
            return qsTr("1 file in the folder is not as it was at this point.");
        return qsTr("%1 files in the folder are not as they were at this point.").arg(restorePlan.files.count);
    }

    RestorePlan {
        id: restorePlan

        session: root.session
        active: !root.session.turn.running
        detailed: preview.shown
        onRestored: message => {
            const session = root.session; // the toast may outlive this banner
            Navigation.toastWithUndo(message, () => session.undoRestore());
        }
        onUndone: message => Navigation.toast(message)
    }
    AppAction {
        id: restoreAction

        text: qsTr("Restore the files of this point…")
        menu: "Branch"
        slash: "restore"
        iconName: "file-earmark-diff"
        enabled: root.canChange
        onTriggered: preview.open({ plan: restorePlan })
    }
    AppAction {
        id: undoAction

        text: qsTr("Undo the restore of files")
        menu: "Branch"
        slash: "unrestore"
        iconName: "arrow-counterclockwise"
        enabled: root.canChange && restorePlan.undoable
        onTriggered: root.session.undoRestore()
    }
    DeferredPopup {
        id: preview

        view: Qt.resolvedUrl("RestoreDialog.qml")
        visible: false
    }

    PushButton {
        objectName: "previewRestore"
        visible: restorePlan.files.count > 0 && !restorePlan.restoring
        text: qsTr("Restore…")
        onClicked: restoreAction.trigger()
    }
    PushButton {
        objectName: "undoRestore"
        visible: restorePlan.cutShort && !restorePlan.restoring
        text: qsTr("Undo it")
        onClicked: undoAction.trigger()
    }
    IconButton {
        objectName: "keepFiles"
        visible: !restorePlan.cutShort && !restorePlan.restoring
        text: qsTr("Keep the files as they are")
        iconName: "x-lg"
        onClicked: restorePlan.decline()
    }
}
