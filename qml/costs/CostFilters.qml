pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Dialogs
import Coppice

// Chooses a report's period and project, and exports it.
Flow {
    id: root

    required property CostReport report

    function daysAgo(days: int): string {
        const date = new Date();
        date.setDate(date.getDate() - days);
        return Qt.formatDate(date, "yyyy-MM-dd");
    }

    spacing: Theme.spaceSmall

    Choice {
        id: period

        readonly property bool custom: period.currentIndex === period.count - 1

        objectName: "costPeriod"
        width: Theme.scaled(140)
        model: [qsTr("All time"), qsTr("Today"), qsTr("Last 7 days"), qsTr("Last 30 days"), qsTr("This month"), qsTr("Between…")]
        Accessible.name: qsTr("Period")
        onActivated: index => {
            if (period.custom)
                return;
            root.report.since = index === 0 ? "" : root.daysAgo([0, 6, 29, new Date().getDate() - 1][index - 1]);
            root.report.until = "";
        }
    }

    LineField {
        visible: period.custom
        width: Theme.scaled(130)
        placeholderText: qsTr("From %1").arg(root.daysAgo(30))
        text: root.report.since
        onEditingFinished: root.report.since = text
    }

    LineField {
        visible: period.custom
        width: Theme.scaled(130)
        placeholderText: qsTr("To %1").arg(root.daysAgo(0))
        text: root.report.until
        onEditingFinished: root.report.until = text
    }

    Choice {
        objectName: "costProject"
        model: root.report.projectNames
        Accessible.name: qsTr("Project")
        onModelChanged: currentIndex = Math.max(0, Array.from(root.report.projects).indexOf(root.report.project))
        onActivated: index => root.report.project = root.report.projects[index]
    }

    PushButton {
        objectName: "exportReport"
        enabled: !root.report.empty
        text: qsTr("Export")
        iconName: "download"
        trailingIconName: "chevron-down"
        onClicked: formats.open()

        PopupMenu {
            id: formats

            y: parent.height + Theme.spaceTiny
            implicitWidth: Theme.scaled(160)

            Repeater {
                model: ["pdf", "html", "csv", "json"]

                MenuEntry {
                    required property string modelData

                    text: qsTr("%1…").arg(modelData.toUpperCase())
                    onTriggered: {
                        saving.active = false;
                        saving.format = modelData;
                        saving.active = true;
                    }
                }
            }
        }
    }

    Lazy {
        id: saving

        property string format

        active: false
        sourceComponent: FileDialog {
            title: qsTr("Export the report")
            acceptLabel: qsTr("Save")
            fileMode: FileDialog.SaveFile
            defaultSuffix: saving.format
            nameFilters: [`${saving.format.toUpperCase()} (*.${saving.format})`]
            Component.onCompleted: {
                currentFolder = Folders.urlOf(Folders.existing("~"));
                selectedFile = `${currentFolder}/costs-${Qt.formatDateTime(new Date(), "yyyy-MM-dd-HHmmss")}.${saving.format}`;
                open();
            }
            onAccepted: root.report.save(selectedFile, saving.format)
        }
    }
}
