import QtQuick
import QtQuick.Dialogs

FileDialog {
    id: root

    title: qsTr("Choose a model")
    nameFilters: [qsTr("GGUF models (*.gguf)"), qsTr("All files (*)")]
    Component.onCompleted: root.open()
}
