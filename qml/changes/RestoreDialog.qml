import QtQuick
import QtQuick.Layouts
import Coppice

// Shows what a restore would do, before it does.
ModalDialog {
    id: root

    required property RestorePlan plan
    readonly property int written: root.plan.writes + (overwrite.checked ? root.plan.conflicts : 0)

    objectName: "restoreDialog"
    title: qsTr("Restore the files of this point")
    preferredWidth: Theme.scaled(820)
    acceptText: root.written === 1 ? qsTr("Restore 1 file") : qsTr("Restore %1 files").arg(root.written)
    acceptEnabled: root.written > 0
    destructive: overwrite.checked
    onOpened: browser.forceActiveFocus()
    onAccepted: root.plan.restore(overwrite.checked)

    TextLabel {
        Layout.fillWidth: true
        text: qsTr("Only what the agent changed is restored. Your own edits stay, and you can undo this.")
        muted: true
        wrapMode: Text.Wrap
    }
    ChangeBrowser {
        id: browser

        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.preferredHeight: Theme.scaled(420)
        changes: root.plan
        overwrites: overwrite.checked
        emptyText: qsTr("The files are already as they were at this point.")
        Keys.onReturnPressed: if (root.acceptEnabled)
            root.accept()
    }
    Toggle {
        id: overwrite

        objectName: "overwriteConflicts"
        visible: root.plan.conflicts > 0
        text: qsTr("Also overwrite the files that conflict with my edits")
    }
}
