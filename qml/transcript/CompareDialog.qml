import QtQuick
import QtQuick.Layouts
import Coppice

// Two branches side by side, from the point where they part.
ModalDialog {
    id: root

    required property EntryCommands commands
    required property int first
    required property int second

    objectName: "compareDialog"
    title: qsTr("Two branches, from where they part")
    preferredWidth: Theme.scaled(1400)
    Component.onCompleted: root.open()

    RowLayout {
        Layout.fillHeight: true
        Layout.preferredHeight: Theme.scaled(800)
        spacing: Theme.spaceMedium

        ComparedBranch {
            objectName: "firstBranch"
            commands: root.commands
            tip: root.first
            apartFrom: root.second
            onChosen: root.close()
        }
        ComparedBranch {
            objectName: "secondBranch"
            commands: root.commands
            tip: root.second
            apartFrom: root.first
            onChosen: root.close()
        }
    }
}
