import QtQuick
import QtQuick.Layouts
import Coppice

// A call that waits for approval. It never takes the focus, so that no key meant for the composer can answer it.
Card {
    id: root

    required property PendingApproval approval
    required property int mostDetailHeight

    function refuseWithReason(): void {
        if (reason.activeFocus)
            Navigation.composerRequested();
        root.approval.refuse(reason.text);
    }

    objectName: "approvalCard"
    implicitHeight: column.implicitHeight + 2 * Theme.spaceMedium
    border.color: root.approval.caution ? Theme.warning : Theme.accent
    Accessible.role: Accessible.AlertMessage
    Accessible.name: root.approval.title

    // A double click on the last request must not approve this one unseen.
    Timer {
        id: arming

        interval: 400
        running: true
    }
    AppAction {
        id: once

        text: qsTr("Allow once")
        menu: "Conversation"
        shortcut: "Alt+Y"
        enabled: root.visible && !arming.running
        onTriggered: root.approval.allowOnce()
    }
    AppAction {
        id: always

        text: qsTr("Always allow")
        menu: "Conversation"
        shortcut: "Alt+A"
        enabled: once.enabled && root.approval.always !== ""
        onTriggered: root.approval.allowAlways()
    }
    AppAction {
        id: refuse

        text: qsTr("Refuse")
        menu: "Conversation"
        shortcut: "Alt+N"
        enabled: once.enabled
        onTriggered: root.refuseWithReason()
    }

    Column {
        id: column

        x: Theme.spaceMedium
        y: Theme.spaceMedium
        width: root.width - 2 * Theme.spaceMedium
        spacing: Theme.spaceSmall

        RowLayout {
            width: column.width
            spacing: Theme.spaceSmall

            Icon {
                name: root.approval.caution ? "shield-exclamation" : "shield-check"
                color: root.border.color
            }
            TextLabel {
                objectName: "approvalTitle"
                Layout.fillWidth: true
                text: root.approval.title
                strong: true
                wrapMode: Text.Wrap
                maximumLineCount: 6
                elide: Text.ElideRight
            }
            TextLabel {
                visible: details.implicitHeight > root.mostDetailHeight
                text: root.approval.lineCount > 1 ? qsTr("Scroll to see all %1 lines").arg(root.approval.lineCount) : qsTr("Scroll to see it all")
                color: Theme.warning
                font.pixelSize: Theme.captionSize
            }
        }
        DocumentView {
            id: details

            objectName: "approvalDetails"
            width: column.width
            height: Math.min(details.implicitHeight, root.mostDetailHeight)
            visible: root.approval.details !== ""
            clip: true
            format: root.approval.isDiff ? DocumentModel.Diff : DocumentModel.Code
            language: "bash"
            text: root.approval.details
            Accessible.name: root.approval.title
        }
        TextLabel {
            objectName: "approvalCaution"
            width: column.width
            visible: root.approval.caution !== ""
            text: root.approval.caution
            color: Theme.warning
            wrapMode: Text.Wrap
        }
        RowLayout {
            width: column.width
            spacing: Theme.spaceSmall

            PushButton {
                objectName: "allowOnce"
                action: once
                keys: once.keys
                primary: true
            }
            PushButton {
                objectName: "allowAlways"
                visible: root.approval.always !== ""
                action: always
                keys: always.keys
            }
            LineField {
                id: reason

                objectName: "refusalReason"
                Layout.fillWidth: true
                placeholderText: root.width < Theme.scaled(660) ? qsTr("Why not?") : qsTr("Why not, or what to do instead")
                onAccepted: refuse.trigger()
            }
            PushButton {
                objectName: "refuse"
                action: refuse
                keys: refuse.keys
            }
        }
        TextLabel {
            width: column.width
            visible: root.approval.always !== ""
            text: qsTr("“Always” allows, in this folder: %1").arg(root.approval.always)
            muted: true
            wrapMode: Text.Wrap
            font.pixelSize: Theme.captionSize
        }
    }
}
