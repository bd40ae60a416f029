import QtQuick
import QtQuick.Layouts
import Coppice

// A folder's own settings in full, for the user to trust or not.
ModalDialog {
    id: root

    required property string folder
    required property string settings

    title: qsTr("Trust this folder's settings?")
    acceptText: qsTr("Trust")
    preferredWidth: Theme.scaled(640)

    TextLabel {
        Layout.fillWidth: true
        text: qsTr("They come from %1. They can start programs outside the sandbox, widen it, and turn approval off. If they change, you are asked again.").arg(root.folder)
        wrapMode: Text.Wrap
        lineHeight: 1.2
    }
    DocumentView {
        id: document

        objectName: "trustSettings"
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.preferredHeight: Math.min(document.implicitHeight, Theme.scaled(440))
        clip: true
        format: DocumentModel.Code
        language: "json"
        text: root.settings
        Accessible.name: root.title
    }
}
