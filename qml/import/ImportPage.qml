pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Dialogs
import QtQuick.Layouts
import Coppice

SettingsPage {
    id: root

    required property LogImport logImport
    required property Exporter exporter
    // The dialog that is open: "folder", "files" or "backup".
    property string asking

    function importChosen(urls: var): void {
        root.logImport.importUrls(urls);
        root.asking = "";
    }

    title: qsTr("Import and backup")
    description: qsTr("Bring in sessions of pi, Claude Code, Codex or Coppice: choose a file or a folder, or drop one on the window. Logs are only read, and importing again adds only what is new.")
    Component.onCompleted: root.logImport.survey()

    RowLayout {
        spacing: Theme.spaceSmall

        PushButton {
            objectName: "importFolder"
            text: qsTr("Import a folder…")
            iconName: "folder2"
            onClicked: root.asking = "folder"
        }
        PushButton {
            objectName: "importFiles"
            text: qsTr("Import files…")
            iconName: "file-earmark-text"
            onClicked: root.asking = "files"
        }
    }
    ImportOutcome {
        Layout.fillWidth: true
        logImport: root.logImport
        offersDetails: false
    }
    SectionLabel {
        visible: problems.visible
        text: qsTr("Skipped or mended")
    }
    Card {
        id: problems

        Layout.fillWidth: true
        visible: root.logImport.problems.length > 0 && !root.logImport.running
        implicitHeight: Math.min(list.contentHeight, Theme.scaled(220)) + 2 * Theme.spaceSmall

        ScrollList {
            id: list

            objectName: "importProblems"
            anchors.fill: parent
            anchors.margins: Theme.spaceSmall
            spacing: Theme.spaceTiny
            model: root.logImport.problems
            delegate: SelectableText {
                required property string modelData

                width: list.width - Theme.spaceMedium
                text: modelData
                font.pixelSize: Theme.codeSize
            }
        }
    }
    PageHeading {
        visible: root.logImport.sources.count > 0
        text: qsTr("Folders")
    }
    Repeater {
        model: root.logImport.sources

        LogSourceRow {
            id: source

            required property bool watched

            Layout.topMargin: -Theme.spaceSmall

            PushButton {
                objectName: "importSource"
                text: qsTr("Import")
                enabled: !root.logImport.running
                onClicked: root.logImport.importFolder(source.path)
            }
            Toggle {
                objectName: "watchSource"
                text: qsTr("At each start")
                checkable: false
                checked: source.watched
                onClicked: source.watched ? root.logImport.stopWatching(source.path) : root.logImport.importFolder(source.path)
            }
        }
    }
    Divider {
        Layout.fillWidth: true
        Layout.topMargin: Theme.spaceSmall
    }
    SettingRow {
        label: qsTr("Back up everything")
        description: qsTr("One file with all sessions and costs. To export a single session, use its menu.")

        PushButton {
            objectName: "backUp"
            text: qsTr("Back up…")
            onClicked: root.asking = "backup"
        }
    }
    Lazy {
        visible: false
        active: root.asking === "folder"
        sourceComponent: FolderDialog {
            objectName: "importFolderDialog"
            title: qsTr("Import a folder of logs")
            Component.onCompleted: open()
            onAccepted: root.importChosen([selectedFolder])
            onRejected: root.asking = ""
        }
    }
    Lazy {
        visible: false
        active: root.asking === "files"
        sourceComponent: FileDialog {
            objectName: "importFilesDialog"
            title: qsTr("Import logs")
            fileMode: FileDialog.OpenFiles
            nameFilters: [qsTr("Logs (*.jsonl *.jsonl.zst)"), qsTr("All files (*)")]
            Component.onCompleted: open()
            onAccepted: root.importChosen(selectedFiles)
            onRejected: root.asking = ""
        }
    }
    Lazy {
        visible: false
        active: root.asking === "backup"
        sourceComponent: FileDialog {
            objectName: "backupDialog"
            title: qsTr("Back up everything")
            fileMode: FileDialog.SaveFile
            acceptLabel: qsTr("Save")
            // A backup never replaces a file.
            options: FileDialog.DontConfirmOverwrite // qmllint disable
            Component.onCompleted: {
                selectedFile = root.exporter.suggestBackup();
                open();
            }
            onAccepted: {
                root.exporter.backUp(selectedFile);
                root.asking = "";
            }
            onRejected: root.asking = ""
        }
    }
}
