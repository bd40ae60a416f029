import QtQuick
import QtQuick.Layouts
import Coppice

// All of a text of which the model got only the start and the end.
ModalDialog {
    id: root

    required property EntryCommands commands
    required property int entry
    required property string text

    title: qsTr("The whole text")
    acceptText: qsTr("Copy")
    rejectText: qsTr("Close")
    preferredWidth: Theme.scaled(1000)
    Component.onCompleted: root.open()
    onOpened: document.forceActiveFocus()
    onAccepted: root.commands.actions.copy(root.entry)
    onClosed: document.text = ""

    DocumentView {
        id: document

        objectName: "wholeText"
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.preferredHeight: Theme.scaled(700)
        format: DocumentModel.Code
        text: root.text
        Accessible.name: root.title
    }
}
