import QtQuick
import QtQuick.Templates as T
import Coppice

// Asks which model should write the new reply. The choice may be complete only after the popup has closed.
ModelPopup {
    id: root

    required property EntryCommands commands
    required property int entry
    readonly property string error: root.selector.error
    readonly property ModelChoice choice: ModelChoice {
        onChanged: {
            root.commands.actions.regenerate(root.entry, root.choice);
            root.commands.wentOn();
        }
    }

    objectName: "regenerateDialog"
    oneOff: true
    workspace: root.commands.workspace
    selector: Models.selectorForChoice(root.workspace, root.choice)
    parent: T.Overlay.overlay
    anchors.centerIn: parent
    modal: true
    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }
    Component.onCompleted: root.open()
    onErrorChanged: if (root.error)
        Navigation.toast(root.error)
}
