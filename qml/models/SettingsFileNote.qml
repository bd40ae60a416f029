import QtQuick
import QtQuick.Layouts
import Coppice

// Says why the settings file cannot be used, if it cannot.
Banner {
    id: root

    required property SettingsEditor editor

    objectName: "settingsFault"
    Layout.fillWidth: true
    visible: text !== ""
    text: root.editor.fault

    PushButton {
        text: qsTr("Open the file")
        onClicked: root.editor.openFile()
    }
}
