pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Coppice

// What was spent, what caching saved, and what cache breaks cost.
SettingsPage {
    id: root

    required property Workspace workspace
    readonly property list<string> dimensions: ["day", "month", "project", "provider", "model", "session", "purpose"]
    readonly property CostReport report: CostReport {
        objectName: "costReport"
        workspace: root.workspace
        active: root.visible
        by: `${root.dimensions[first.currentIndex]},${root.dimensions[second.currentIndex - 1] ?? ""}`
        onSaveEnded: message => Navigation.toast(message)
    }

    title: qsTr("Costs")
    columnWidth: Theme.scaled(960)
    centred: true
    focus: true

    CostFilters {
        Layout.fillWidth: true
        report: root.report
    }

    EmptyState {
        Layout.fillWidth: true
        visible: root.report.empty || root.report.error !== ""
        iconName: "bar-chart"
        failed: root.report.error !== ""
        actionText: failed ? qsTr("Try again") : ""
        text: {
            if (!root.report.loaded)
                return qsTr("Adding up…");
            if (root.report.since || root.report.until || root.report.project)
                return root.report.error || qsTr("No requests match this period and project.");
            return root.report.error || qsTr("Nothing has been spent yet. Every request shows here, and so do imported logs.");
        }
        onTriggered: root.report.reload()
    }

    ColumnLayout {
        visible: !root.report.empty && root.report.error === ""
        spacing: Theme.spaceWide

        GridLayout {
            columns: root.width < Theme.scaled(760) ? 2 : 4
            columnSpacing: Theme.spaceSmall
            rowSpacing: Theme.spaceSmall

            Repeater {
                model: root.report.figures

                Card {
                    id: figure

                    required property string label
                    required property string value
                    required property string detail

                    Layout.fillWidth: true
                    implicitWidth: 1
                    implicitHeight: lines.implicitHeight + 2 * Theme.spaceMedium

                    Column {
                        id: lines

                        anchors.fill: parent
                        anchors.margins: Theme.spaceMedium
                        spacing: Theme.spaceTiny

                        SectionLabel {
                            text: figure.label
                        }

                        TextLabel {
                            objectName: "costFigure"
                            width: lines.width
                            text: figure.value
                            strong: true
                            font.pixelSize: Theme.titleSize
                        }

                        TextLabel {
                            width: lines.width
                            text: figure.detail
                            muted: true
                            font.pixelSize: Theme.codeSize
                        }
                    }
                }
            }
        }

        TextLabel {
            Layout.fillWidth: true
            Layout.topMargin: -Theme.spaceMedium
            visible: text !== ""
            text: root.report.caveats
            muted: true
            wrapMode: Text.Wrap
            lineHeight: 1.2
            font.pixelSize: Theme.codeSize
        }

        CostChart {
            chart: root.report.moneyChart
        }

        CostChart {
            chart: root.report.tokenChart
        }

        Repeater {
            model: [root.report.causes, root.report.dearest]

            ColumnLayout {
                id: section

                required property SheetModel modelData

                visible: section.modelData.count > 0

                TextLabel {
                    text: section.modelData.title
                    strong: true
                }

                CostSheet {
                    sheet: section.modelData
                    onOpened: (session, entry) => root.workspace.openSession(session, entry)
                }
            }
        }

        ColumnLayout {
            RowLayout {
                spacing: Theme.spaceSmall

                TextLabel {
                    text: qsTr("By")
                    strong: true
                }

                Choice {
                    id: first

                    objectName: "costGrouping"
                    implicitWidth: Theme.scaled(110)
                    model: root.dimensions
                    Accessible.name: qsTr("Group by")
                }

                TextLabel {
                    text: qsTr("then")
                    muted: true
                }

                Choice {
                    id: second

                    implicitWidth: Theme.scaled(110)
                    model: [qsTr("nothing"), ...Array.from(root.dimensions)]
                    Accessible.name: qsTr("Then group by")
                }
            }

            CostSheet {
                sheet: root.report.spending
                onOpened: (session, entry) => root.workspace.openSession(session, entry)
            }
        }
    }
}
