pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// Says for a few seconds what just happened, and may offer to undo it.
Lazy {
    id: root

    required property real widest
    property string message
    property string actionText
    property var act: null

    function accept(): void {
        root.message = "";
        root.act.call();
    }

    active: root.message !== ""
    sourceComponent: PopupSurface {
        objectName: "toast"
        implicitWidth: Math.min(row.implicitWidth + Theme.spaceLarge + Theme.spaceTiny, root.widest)
        implicitHeight: row.implicitHeight + 2 * Theme.spaceTiny
        Accessible.role: Accessible.AlertMessage
        Accessible.name: root.message

        RowLayout {
            id: row

            x: Theme.spaceLarge
            y: Theme.spaceTiny
            width: parent.width - Theme.spaceLarge - Theme.spaceTiny
            spacing: Theme.spaceSmall

            TextLabel {
                Layout.fillWidth: true
                text: root.message
                wrapMode: Text.Wrap
                topPadding: Theme.spaceTiny
                bottomPadding: Theme.spaceTiny
            }
            PushButton {
                objectName: "toastAction"
                visible: root.actionText !== ""
                text: root.actionText
                keys: undo.keys
                onClicked: root.accept()
            }
            IconButton {
                text: qsTr("Dismiss")
                iconName: "x-lg"
                iconSize: Theme.smallIconSize
                onClicked: root.message = ""
            }
        }
    }

    AppAction {
        id: undo

        menu: "Session"
        text: root.actionText || qsTr("Undo")
        iconName: "arrow-counterclockwise"
        shortcut: "Ctrl+Alt+Z"
        last: true
        enabled: root.active && root.actionText !== ""
        onTriggered: root.accept()
    }
    Timer {
        id: expiry

        interval: root.actionText ? 15000 : Math.max(4000, 80 * root.message.length)
        onTriggered: root.message = ""
    }
    Connections {
        function onToastRequested(message: string, actionText: string, act: var): void {
            root.actionText = actionText;
            root.act = act;
            root.message = message;
            expiry.restart();
        }

        target: Navigation
    }
}
