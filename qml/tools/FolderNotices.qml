pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// What the user should know before a model works in a folder: settings that wait for trust, and a missing sandbox.
ColumnLayout {
    id: root

    required property Workspace workspace
    required property string folder
    // A warning that is on show elsewhere, and so is not repeated.
    property string shownWarning
    // The notices that the user has closed, while the folder is on show.
    property var dismissed: []
    // The first command warns in the same words.
    readonly property string sandboxWarning: qsTr("Commands run with no sandbox: %1.").arg(guard.sandboxFault)
    readonly property bool hasNotices: root.shows(guard.untrusted) || root.shows(guard.fault) || root.shows(guard.sandboxFault)

    function shows(notice: string): bool {
        return notice !== "" && !root.dismissed.includes(notice);
    }

    function dismiss(notice: string): void {
        root.dismissed = root.dismissed.concat([notice]);
    }

    function reload(): void {
        guard.reload();
    }

    visible: root.hasNotices
    spacing: Theme.spaceSmall

    FolderGuard {
        id: guard

        workspace: root.workspace
        folder: root.folder
        // What is trusted must stay what is being read.
        active: !review.shown
    }
    Connections {
        function onChanged(): void {
            guard.reload();
        }

        target: Models.editorOf(root.workspace)
    }
    Lazy {
        Layout.fillWidth: true
        visible: active
        active: root.shows(guard.untrusted)
        sourceComponent: Banner {
            objectName: "trustPrompt"
            tone: Theme.accent
            iconName: "shield-lock"
            text: qsTr("This folder has settings of its own. They are ignored until you trust them.")

            PushButton {
                objectName: "reviewTrust"
                text: qsTr("Review…")
                onClicked: review.open({ folder: Qt.binding(() => root.folder), settings: Qt.binding(() => guard.untrusted) })
            }
            IconButton {
                iconName: "x-lg"
                text: qsTr("Not now")
                onClicked: root.dismiss(guard.untrusted)
            }
        }
    }
    Lazy {
        Layout.fillWidth: true
        visible: active
        active: root.shows(guard.fault)
        sourceComponent: Banner {
            objectName: "folderFault"
            tone: Theme.warning
            iconName: "exclamation-triangle"
            text: qsTr("The folder's own settings are ignored. %1").arg(guard.fault)

            IconButton {
                iconName: "x-lg"
                text: qsTr("Dismiss")
                onClicked: root.dismiss(guard.fault)
            }
        }
    }
    Lazy {
        Layout.fillWidth: true
        visible: active
        active: root.shows(guard.sandboxFault) && root.sandboxWarning !== root.shownWarning
        sourceComponent: Banner {
            objectName: "noSandbox"
            tone: Theme.warning
            iconName: "shield-slash"
            text: root.sandboxWarning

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
    }
    DeferredPopup {
        id: review

        view: Qt.resolvedUrl("TrustDialog.qml")
        visible: false
    }
    Connections {
        function onAccepted(): void {
            guard.trust();
        }

        target: review.popup
    }
}
