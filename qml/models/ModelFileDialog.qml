import QtQuick
import QtQuick.Dialogs

FileDialog {
    title: qsTr("Choose a model")
    nameFilters: [qsTr("GGUF models (*.gguf)"), qsTr("All files (*)")]
}
