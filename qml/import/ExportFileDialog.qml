import QtQuick
import QtQuick.Dialogs
import Coppice

FileDialog {
    id: root

    required property Shell shell
    required property int session
    required property string format

    objectName: "exportFileDialog"
    title: qsTr("Export the session")
    fileMode: FileDialog.SaveFile
    acceptLabel: qsTr("Save")
    Component.onCompleted: root.selectedFile = root.shell.exporter.suggestExport(root.shell.sessions.titleOf(root.session), root.format)
    onAccepted: root.shell.exporter.exportSession(root.session, root.format, root.selectedFile)
}
