import QtQuick
import QtQuick.Dialogs
import Coppice

FileDialog {
    id: root

    required property Draft draft
    required property string folder

    objectName: "attachDialog"
    title: qsTr("Attach files")
    fileMode: FileDialog.OpenFiles
    currentFolder: Folders.urlOf(root.folder || Folders.existing("~"))
    onAccepted: root.draft.attachFiles(root.selectedFiles)
}
