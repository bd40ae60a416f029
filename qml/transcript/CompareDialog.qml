import QtQuick
import QtQuick.Layouts
import Coppice

// Two branches side by side, from the point where they part.
ModalDialog {
    id: root

    required property EntryCommands commands
    required property int first
    required property int second

    // To choose the branch of the other side swaps the two.
    function show(first: int, second: int): void {
        const swaps = first === second;
        [root.first, root.second] = swaps ? [root.second, root.first] : [first, second];
    }

    objectName: "compareDialog"
    title: qsTr("Two branches, from where they part")
    preferredWidth: Theme.scaled(1400)
    Component.onCompleted: root.open()

    BranchEnds {
        id: branches

        session: root.commands.session
        onFailed: reason => Navigation.toast(reason)
    }
    RowLayout {
        Layout.fillHeight: true
        Layout.preferredHeight: Theme.scaled(800)
        spacing: Theme.spaceMedium

        ComparedBranch {
            objectName: "firstBranch"
            commands: root.commands
            tip: root.first
            apartFrom: root.second
            branches: branches
            onPicked: tip => root.show(tip, root.second)
            onChosen: root.close()
        }
        ComparedBranch {
            objectName: "secondBranch"
            commands: root.commands
            tip: root.second
            apartFrom: root.first
            branches: branches
            onPicked: tip => root.show(root.first, tip)
            onChosen: root.close()
        }
    }
}
