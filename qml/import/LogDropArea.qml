pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// Takes logs and folders that are dropped on the window. It lies below the composer, which takes attachments.
DropArea {
    id: root

    required property LogImport logImport

    onEntered: drag => drag.accepted = drag.hasUrls
    onDropped: drop => {
        drop.accept(Qt.CopyAction); // after a move, the file manager would delete the logs
        root.logImport.importUrls(drop.urls);
    }

    Lazy {
        parent: root.parent
        z: 1
        anchors.fill: parent
        visible: active
        active: root.containsDrag
        sourceComponent: Rectangle {
            color: Qt.alpha(Theme.accent, 0.06)
            border.width: 2
            border.color: Theme.accent

            Banner {
                anchors.horizontalCenter: parent.horizontalCenter
                y: Theme.toolbarHeight + Theme.spaceTiny
                width: Theme.scaled(520)
                text: qsTr("Drop logs here to import them, or files on the message box to attach them.")
                tone: Theme.accent
                iconName: "box-arrow-in-down"
            }
        }
    }
}
