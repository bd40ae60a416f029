import QtQuick
import QtQuick.Layouts
import Coppice

ModalDialog {
    id: root

    required property EntryCommands commands
    required property int entry

    title: qsTr("Label")
    acceptText: qsTr("Save")
    preferredWidth: Theme.scaled(360)
    Component.onCompleted: root.open()
    onOpened: {
        field.selectAll();
        field.forceActiveFocus();
    }
    onAccepted: root.commands.actions.setLabel(root.entry, field.text)

    LineField {
        id: field

        objectName: "labelField"
        Layout.fillWidth: true
        text: root.commands.actions.labelOf(root.entry)
        placeholderText: qsTr("A name for this point; empty for none")
        maximumLength: 80
        onAccepted: root.accept()
    }
}
