pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Dialogs
import Coppice

// The actions that bring sessions in and take them out, and the dialogs of an export.
Item {
    id: root

    required property Shell shell
    readonly property LogImport logImport: root.shell.logImport
    // The session that is being exported, and its format once that is picked.
    property int session: 0
    property string format

    function finishExport(): void {
        root.session = 0;
        root.format = "";
    }

    AppAction {
        menu: "Session"
        text: qsTr("Import or back up…")
        iconName: "box-arrow-in-down"
        slash: "import"
        onTriggered: Navigation.pageRequested("settings", "import")
    }
    AppAction {
        menu: "Session"
        text: qsTr("Export the session…")
        iconName: "box-arrow-up"
        slash: "export"
        enabled: root.shell.workspace.wantedSession !== 0
        onTriggered: root.session = root.shell.workspace.wantedSession
    }
    Lazy {
        active: root.session !== 0 && root.format === ""
        sourceComponent: ExportDialog {
            formats: root.shell.exporter.formats
            Component.onCompleted: open()
            onPicked: format => root.format = format
            onRejected: root.finishExport()
        }
    }
    Lazy {
        active: root.format !== ""
        sourceComponent: FileDialog {
            objectName: "exportFileDialog"
            title: qsTr("Export the session")
            fileMode: FileDialog.SaveFile
            acceptLabel: qsTr("Save")
            Component.onCompleted: {
                selectedFile = root.shell.exporter.suggestExport(root.shell.sessions.titleOf(root.session), root.format);
                open();
            }
            onAccepted: {
                root.shell.exporter.exportSession(root.session, root.format, selectedFile);
                root.finishExport();
            }
            onRejected: root.finishExport()
        }
    }
    Connections {
        function onExportRequested(session: int): void {
            root.session = session;
        }

        target: root.shell
    }
    Connections {
        function onEnded(): void {
            // The welcome page and the import page show the outcome themselves.
            if (root.shell.page === "" ? root.shell.workspace.wantedSession === 0 : root.shell.section === "import")
                return;
            if (root.logImport.problems.length > 0)
                Navigation.toastRequested(root.logImport.outcome, qsTr("Details"), () => Navigation.pageRequested("settings", "import"));
            else
                Navigation.toast(root.logImport.outcome);
        }

        target: root.logImport
    }
}
