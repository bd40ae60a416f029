import QtQuick
import QtQuick.Dialogs
import Coppice

FolderDialog {
    id: root

    required property string folder

    signal chosen(folder: string)

    objectName: "workFolderDialog"
    title: qsTr("Choose a folder for the model to work in")
    currentFolder: Folders.urlOf(root.folder || Folders.existing("~"))
    onAccepted: root.chosen(Folders.pathOf(root.selectedFolder))
}
