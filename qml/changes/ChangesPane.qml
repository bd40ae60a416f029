import QtQuick
import QtQuick.Layouts
import Coppice

// The Changes tab: what the path on show did to the files.
FocusScope {
    id: root

    required property SessionViewModel session

    objectName: "changesPane"

    BranchChanges {
        id: branch

        session: root.session
        active: root.visible
    }

    EmptyState {
        anchors.fill: parent
        visible: root.session.folder === ""
        text: qsTr("This session has no folder, so it changes no files.")
        iconName: "file-earmark-diff"
    }

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: Theme.spaceSmall
        visible: root.session.folder !== ""
        spacing: Theme.spaceSmall

        Choice {
            objectName: "changesBaseline"
            Layout.fillWidth: true
            model: branch.baselines
            currentIndex: branch.baseline
            Accessible.name: qsTr("What to compare with")
            onActivated: index => branch.baseline = index
        }
        ChangeBrowser {
            Layout.fillWidth: true
            Layout.fillHeight: true
            focus: true
            changes: branch
            emptyText: branch.baseline > 1 ? qsTr("The two have the same files.") : qsTr("No changes were recorded.")
        }
    }
}
