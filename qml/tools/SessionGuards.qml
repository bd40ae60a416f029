pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// What stands between a session and the user's machine: the trust prompt, the lack of a sandbox, and approval.
ColumnLayout {
    id: root

    required property Workspace workspace
    required property SessionViewModel session
    required property int mostDetailHeight
    // The notices that the user has closed, while the session is on show.
    property var dismissed: []

    function shows(notice: string): bool {
        return notice !== "" && !root.dismissed.includes(notice);
    }

    function dismiss(notice: string): void {
        root.dismissed = root.dismissed.concat([notice]);
    }

    spacing: Theme.spaceSmall

    FolderGuard {
        id: guard

        session: root.session
        // What is trusted must stay what is being read.
        active: !review.active
    }
    Connections {
        function onChanged(): void {
            guard.reload();
        }

        target: Models.editorOf(root.workspace)
    }
    Banner {
        objectName: "trustPrompt"
        Layout.fillWidth: true
        visible: root.shows(guard.untrusted)
        tone: Theme.accent
        iconName: "shield-lock"
        text: qsTr("This folder has settings of its own. They are ignored until you trust them.")

        PushButton {
            objectName: "reviewTrust"
            text: qsTr("Review…")
            onClicked: review.active = true
        }
        IconButton {
            iconName: "x-lg"
            text: qsTr("Not now")
            onClicked: root.dismiss(guard.untrusted)
        }
    }
    Banner {
        objectName: "folderFault"
        Layout.fillWidth: true
        visible: root.shows(guard.fault)
        tone: Theme.warning
        iconName: "exclamation-triangle"
        text: qsTr("The folder's own settings are ignored. %1").arg(guard.fault)

        IconButton {
            iconName: "x-lg"
            text: qsTr("Dismiss")
            onClicked: root.dismiss(guard.fault)
        }
    }
    Banner {
        objectName: "noSandbox"
        Layout.fillWidth: true
        // The first command warns in the same words.
        visible: root.shows(guard.sandboxFault) && text !== root.session.turn.warning
        tone: Theme.warning
        iconName: "shield-slash"
        text: qsTr("Commands run with no sandbox: %1.").arg(guard.sandboxFault)

        PushButton {
            text: qsTr("Settings")
            flat: true
            onClicked: Navigation.pageRequested("settings", "tools")
        }
        IconButton {
            iconName: "x-lg"
            text: qsTr("Dismiss")
            onClicked: root.dismiss(guard.sandboxFault)
        }
    }
    PendingApproval {
        id: pending

        session: root.session
    }
    Lazy {
        Layout.fillWidth: true
        active: pending.waiting
        visible: pending.waiting
        sourceComponent: ApprovalCard {
            approval: pending
            mostDetailHeight: root.mostDetailHeight
        }
    }
    Lazy {
        id: review

        visible: false
        active: false
        sourceComponent: TrustDialog {
            folder: root.session.folder
            settings: guard.untrusted
            onAccepted: guard.trust()
            onClosed: review.active = false
        }
    }
}
