pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// A list of changed files, above the diff of the chosen one.
FocusScope {
    id: root

    required property ChangeList changes
    required property string emptyText
    property bool overwrites: false
    readonly property bool empty: root.changes.files.count === 0

    EmptyState {
        anchors.fill: parent
        visible: root.empty && root.changes.loaded
        failed: root.changes.error !== ""
        text: root.changes.error || root.emptyText
        iconName: "file-earmark-diff"
        actionText: failed ? qsTr("Try again") : ""
        onTriggered: root.changes.reload()
    }

    ColumnLayout {
        anchors.fill: parent
        visible: !root.empty
        spacing: Theme.spaceSmall

        ScrollList {
            id: list

            objectName: "changedFiles"
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(list.count, Math.max(2, Math.floor(root.height / 3 / Theme.rowHeight)) + 0.5) * Theme.rowHeight
            focus: true
            activeFocusOnTab: true
            reuseItems: true
            keyNavigationEnabled: false
            model: root.changes.files
            currentIndex: root.changes.chosen
            Accessible.name: qsTr("Changed files")
            Keys.onUpPressed: root.changes.chosen -= 1
            Keys.onDownPressed: root.changes.chosen += 1
            delegate: ChangedFileRow {
                id: row

                width: list.width
                overwrites: root.overwrites
                highlighted: row.index === root.changes.chosen
                ringed: row.highlighted && list.activeFocus
                onClicked: {
                    root.changes.chosen = row.index;
                    list.forceActiveFocus(Qt.MouseFocusReason);
                }
            }
        }
        DocumentView {
            objectName: "fileDiff"
            Layout.fillWidth: true
            Layout.fillHeight: true
            format: DocumentModel.Diff
            text: root.changes.diff
            Accessible.name: qsTr("Diff of the chosen file")
        }
    }
}
