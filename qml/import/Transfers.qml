import QtQuick
import Coppice

// The actions that bring sessions in and take them out, and the dialogs of an export.
Item {
    id: root

    required property Shell shell
    readonly property LogImport logImport: root.shell.logImport
    // The one that is being exported.
    property int session: 0

    function startExport(session: int): void {
        root.session = session;
        formats.open({ formats: root.shell.exporter.formats });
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
        onTriggered: root.startExport(root.shell.workspace.wantedSession)
    }
    DeferredPopup {
        id: formats

        view: Qt.resolvedUrl("ExportDialog.qml")
    }
    Connections {
        function onPicked(format: string): void {
            destination.open({ shell: root.shell, session: root.session, format });
        }

        target: formats.popup
    }
    DeferredPopup {
        id: destination

        view: Qt.resolvedUrl("ExportFileDialog.qml")
    }
    Connections {
        function onExportRequested(session: int): void {
            root.startExport(session);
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
