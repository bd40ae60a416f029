import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// Edits the summary of a compaction; with entry 0, of the one that waits.
ModalDialog {
    id: root

    required property EntryCommands commands
    required property int entry
    required property string summary

    readonly property bool waits: root.entry === 0
    // The summary may be applied, dropped or replaced while the user types.
    readonly property bool overtaken: root.waits && !(root.commands.summaryWaits && root.commands.session.context.summary === root.summary)

    objectName: "summaryDialog"
    title: root.waits ? qsTr("The summary that is waiting") : qsTr("Edit the summary")
    acceptText: qsTr("Save")
    acceptEnabled: field.text !== root.summary && field.text.trim() !== "" && (root.waits ? !root.overtaken : root.commands.canChange)
    preferredWidth: Theme.scaled(760)
    Component.onCompleted: root.open()
    onOpened: field.forceActiveFocus()
    onAccepted: root.commands.actions.editSummary(root.entry, field.text)

    TextLabel {
        Layout.fillWidth: true
        text: {
            if (root.overtaken)
                return qsTr("This summary is no longer waiting. If it was applied, edit it in the transcript.");
            if (root.waits)
                return qsTr("At the next compaction the model gets this in place of the older messages.");
            return qsTr("Saving starts a new branch at this compaction. The present one stays in the tree.");
        }
        color: root.overtaken ? Theme.warning : Theme.textMuted
        wrapMode: Text.Wrap
    }
    Flickable {
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.preferredHeight: Theme.scaled(420)
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        T.ScrollBar.vertical: ThinScrollBar {}

        T.TextArea.flickable: AreaField {
            id: field

            objectName: "summaryField"
            text: root.summary
            mono: true
            Accessible.name: qsTr("Summary")
        }
    }
    PushButton {
        objectName: "discardSummary"
        visible: root.waits
        enabled: !root.overtaken
        text: qsTr("Discard, and compact only when room runs out")
        destructive: true
        onClicked: {
            root.commands.actions.undoRewrite(0);
            root.close();
        }
    }
}
