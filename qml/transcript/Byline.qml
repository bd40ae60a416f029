pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The line above a request or below a reply: who and when, how it stands, and what can be done with it.
Item {
    id: root

    required property int entry
    required property bool ofRequest
    required property string title
    required property string detail
    required property string badge
    required property bool forgotten
    required property EntryCommands commands
    required property bool offersActions
    // The model's name under every reply would be noise, except where two branches are compared.
    readonly property bool showsDetail: root.ofRequest || root.offersActions || root.commands === null

    implicitHeight: root.ofRequest ? Theme.scaled(30) : Theme.rowHeight

    TextLabel {
        id: who

        y: root.height - height
        height: Theme.scaled(26)
        rightPadding: root.title ? Theme.spaceSmall : 0
        text: root.title
        strong: true
        muted: root.forgotten
        font.pixelSize: Theme.codeSize
    }
    TextLabel {
        x: who.width
        y: who.y
        width: root.width - x - 3 * Theme.rowHeight
        height: who.height
        text: Array.from([root.showsDetail ? root.detail : "", root.badge, root.forgotten ? qsTr("no longer seen by the model") : ""]).filter(Boolean).join(" · ")
        muted: true
        font.pixelSize: Theme.captionSize
    }
    Lazy {
        x: root.width - width + (root.ofRequest ? Theme.spaceSmall : 0)
        y: root.height - height
        active: root.offersActions && root.commands !== null

        sourceComponent: Row {
            IconButton {
                objectName: root.ofRequest ? "editMessage" : "regenerate"
                enabled: root.commands?.canChange ?? false
                text: root.ofRequest ? qsTr("Edit and resend") : qsTr("Regenerate")
                iconName: root.ofRequest ? "pencil" : "arrow-clockwise"
                iconSize: Theme.smallIconSize
                focusPolicy: Qt.NoFocus
                onClicked: root.ofRequest ? root.commands.session.editMessage(root.entry) : root.commands.regenerate(root.entry)
            }
            IconButton {
                objectName: "copyMessage"
                text: qsTr("Copy")
                iconName: "clipboard"
                iconSize: Theme.smallIconSize
                focusPolicy: Qt.NoFocus
                onClicked: root.commands.actions.copy(root.entry)
            }
            IconButton {
                id: more

                objectName: "messageMenu"
                text: qsTr("More")
                iconName: "three-dots"
                iconSize: Theme.smallIconSize
                focusPolicy: Qt.NoFocus
                onClicked: root.commands.showMenu(root.entry, more, Qt.point(0, more.height), null)
            }
        }
    }
}
