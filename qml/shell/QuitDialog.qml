import QtQuick
import Coppice

ModalDialog {
    title: qsTr("Quit while a session is working?")
    acceptText: qsTr("Stop and quit")

    TextLabel {
        text: qsTr("Its turn will stop. Finished steps are kept.")
        muted: true
    }
}
