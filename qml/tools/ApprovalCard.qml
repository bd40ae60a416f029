import QtQuick
import QtQuick.Layouts
import Coppice

// A call that waits for approval. It never takes the focus, so that no key meant for the composer can answer it.
Card {
    id: root

    required property SessionViewModel session
    property int mostDetailHeight: Theme.scaled(260)
    // A double click on the last request must not approve this one unseen.
    readonly property bool armed: approval.waiting && !arming.running

    objectName: "approvalCard"
    visible: approval.waiting
    implicitHeight: column.implicitHeight + 2 * Theme.spaceMedium
    border.color: approval.caution ? Theme.warning : Theme.accent
    Accessible.role: Accessible.AlertMessage
    Accessible.name: approval.title

    PendingApproval {
        id: approval

        session: root.session
        onChanged: {
            if (reason.activeFocus)
                Navigation.composerRequested();
            reason.clear();
            arming.restart();
        }
    }
    Timer {
        id: arming

        interval: 400
    }
    AppAction {
        id: once

        text: qsTr("Allow once")
        menu: "Conversation"
        shortcut: "Alt+Y"
        enabled: root.armed && root.visible
        onTriggered: approval.allowOnce()
    }
    AppAction {
        id: always

        text: qsTr("Always allow")
        menu: "Conversation"
        shortcut: "Alt+A"
        enabled: once.enabled && approval.always !== ""
        onTriggered: approval.allowAlways()
    }
    AppAction {
        id: refuse

        text: qsTr("Refuse")
        menu: "Conversation"
        shortcut: "Alt+N"
        enabled: once.enabled
        onTriggered: approval.refuse(reason.text)
    }

    ColumnLayout {
        id: column

        x: Theme.spaceMedium
        y: Theme.spaceMedium
        width: root.width - 2 * Theme.spaceMedium
        spacing: Theme.spaceSmall

        RowLayout {
            spacing: Theme.spaceSmall

            Icon {
                name: approval.caution ? "shield-exclamation" : "shield-check"
                color: root.border.color
            }
            TextLabel {
                objectName: "approvalTitle"
                Layout.fillWidth: true
                text: approval.title
                strong: true
                wrapMode: Text.Wrap
                maximumLineCount: 6
                elide: Text.ElideRight
            }
            TextLabel {
                visible: details.visible && details.implicitHeight > details.height + 1
                text: qsTr("Scroll to see all %1 lines").arg(approval.lineCount)
                color: Theme.warning
                font.pixelSize: Theme.captionSize
            }
        }
        DocumentView {
            id: details

            objectName: "approvalDetails"
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(details.implicitHeight, root.mostDetailHeight)
            visible: approval.details !== ""
            clip: true
            format: approval.isDiff ? DocumentModel.Diff : DocumentModel.Code
            language: "bash"
            text: approval.details
            Accessible.name: approval.title
        }
        TextLabel {
            objectName: "approvalCaution"
            Layout.fillWidth: true
            visible: approval.caution !== ""
            text: approval.caution
            color: Theme.warning
            wrapMode: Text.Wrap
        }
        RowLayout {
            spacing: Theme.spaceSmall

            PushButton {
                objectName: "allowOnce"
                action: once
                keys: once.keys
                primary: true
            }
            PushButton {
                objectName: "allowAlways"
                visible: approval.always !== ""
                action: always
                keys: always.keys
            }
            LineField {
                id: reason

                objectName: "refusalReason"
                Layout.fillWidth: true
                placeholderText: qsTr("Why not, or what to do instead")
                onAccepted: refuse.trigger()
            }
            PushButton {
                objectName: "refuse"
                action: refuse
                keys: refuse.keys
            }
        }
        TextLabel {
            Layout.fillWidth: true
            visible: approval.always !== ""
            text: qsTr("“Always” allows, in this folder: %1").arg(approval.always)
            muted: true
            wrapMode: Text.Wrap
            font.pixelSize: Theme.captionSize
        }
    }
}
