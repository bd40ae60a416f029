import QtQuick
import QtQuick.Layouts
import Coppice

ModalDialog {
    id: root

    required property string name

    signal renamed(title: string)

    title: qsTr("Rename the session")
    acceptText: qsTr("Rename")
    acceptEnabled: field.text.trim() !== ""
    onAccepted: root.renamed(field.text)
    onOpened: {
        field.text = root.name;
        field.selectAll();
        field.forceActiveFocus();
    }

    LineField {
        id: field

        objectName: "renameField"
        Layout.fillWidth: true
        placeholderText: qsTr("Title")
        onAccepted: {
            if (root.acceptEnabled)
                root.accept();
        }
    }
}
