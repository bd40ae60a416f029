pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// Where a session starts: a model, a folder and the first message.
Flickable {
    id: root

    required property Shell shell
    readonly property Workspace workspace: root.shell.workspace
    readonly property string folder: Folders.existing(root.shell.preferences.lastFolder)
    readonly property ModelChoice choice: ModelChoice {}

    objectName: "welcomePage"
    contentHeight: column.y + column.height + Theme.spaceWide
    clip: true
    pixelAligned: true
    boundsBehavior: Flickable.StopAtBounds
    T.ScrollBar.vertical: ThinScrollBar {}

    ColumnLayout {
        id: column

        x: Math.round((root.width - column.width) / 2)
        y: Math.max(Theme.spaceWide, Math.round(0.4 * (root.height - column.height)))
        width: Math.min(Theme.scaled(640), root.width - 2 * Theme.spaceWide)
        spacing: Theme.spaceMedium

        TextLabel {
            Layout.fillWidth: true
            text: firstStart.offering ? qsTr("Choose a model") : qsTr("New session")
            strong: true
            font.pixelSize: Theme.titleSize
            Accessible.role: Accessible.Heading
        }
        TextLabel {
            Layout.fillWidth: true
            Layout.topMargin: -Theme.spaceTiny
            Layout.bottomMargin: Theme.spaceTiny
            text: firstStart.offering && !root.folder ? qsTr("Run one on this computer, or connect to a server or a hosted service.") : root.folder ? qsTr("The model can read and change files in %1, and run commands there.").arg(Folders.shown(root.folder)) : qsTr("Just chat, or choose a folder for the model to work in.")
            muted: true
            wrapMode: Text.Wrap
        }
        FirstStart {
            id: firstStart

            Layout.fillWidth: true
            workspace: root.workspace
            choice: root.choice
        }
        Lazy {
            Layout.fillWidth: true
            visible: active
            active: root.shell.drafts.startError !== ""
            sourceComponent: Banner {
                objectName: "startError"
                text: root.shell.drafts.startError
            }
        }
        FolderNotices {
            Layout.fillWidth: true
            workspace: root.workspace
            folder: root.folder
        }
        Composer {
            Layout.fillWidth: true
            draft: root.shell.drafts.of(0)
            choice: root.choice
            folder: root.folder
            canSend: root.choice.made && !root.shell.drafts.starting
            leastLines: firstStart.offering ? 1 : 3
            onSendRequested: root.shell.drafts.start(root.choice, root.folder)

            FolderButton {
                Layout.maximumWidth: Theme.scaled(200)
                folder: root.folder
                sessions: root.shell.sessions
                onChosen: folder => root.shell.preferences.lastFolder = folder
            }
            ModelPicker {
                Layout.fillWidth: true
                Layout.maximumWidth: implicitWidth
                workspace: root.workspace
                choice: root.choice
                folder: root.folder
            }
        }
        Lazy {
            Layout.fillWidth: true
            Layout.topMargin: Theme.spaceMedium
            visible: active
            active: root.shell.logImport.offered.count > 0 && !root.shell.logImport.running
            sourceComponent: ImportOffer {
                logImport: root.shell.logImport
            }
        }
        Lazy {
            Layout.fillWidth: true
            Layout.topMargin: Theme.spaceMedium
            visible: active
            active: root.shell.logImport.outcome !== "" && !root.shell.logImport.running
            sourceComponent: ImportOutcome {
                logImport: root.shell.logImport
            }
        }
    }
}
