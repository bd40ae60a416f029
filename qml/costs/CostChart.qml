pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Coppice

// Stacked bars over time.
ColumnLayout {
    id: root

    required property ChartModel chart

    visible: root.chart.count > 1 // one bar would only repeat the figures above it
    spacing: Theme.spaceMedium

    RowLayout {
        spacing: Theme.spaceMedium

        TextLabel {
            Layout.fillWidth: true
            text: root.chart.title
            strong: true
        }

        Swatch {
            text: root.chart.lowerName
            tone: Theme.successFill
        }

        Swatch {
            text: root.chart.upperName
            tone: Theme.warningFill
        }
    }

    Item {
        id: plot

        readonly property real slot: Math.min(Theme.scaled(96), plot.width / Math.max(1, root.chart.count))
        readonly property int labelEvery: Math.ceil(Theme.scaled(84) / Math.max(1, plot.slot))

        Layout.fillWidth: true
        Layout.leftMargin: Theme.scaled(64)
        Layout.bottomMargin: Theme.spaceWide
        implicitHeight: Theme.scaled(120)
        Accessible.role: Accessible.Chart
        Accessible.name: root.chart.title

        Repeater {
            model: root.chart.ticks

            Divider {
                id: line

                required property int index
                required property string modelData

                y: Math.round(line.index * plot.height / 2)
                width: plot.width

                TextLabel {
                    anchors.right: line.left
                    anchors.rightMargin: Theme.spaceSmall
                    anchors.verticalCenter: line.verticalCenter
                    text: line.modelData
                    mono: true
                    muted: true
                    font.pixelSize: Theme.captionSize
                }
            }
        }

        Repeater {
            model: root.chart

            Item {
                id: bar

                required property int index
                required property string label
                required property string detail
                required property real lower
                required property real upper

                x: Math.round(bar.index * plot.slot)
                width: plot.slot
                height: plot.height
                Accessible.role: Accessible.StaticText
                Accessible.name: bar.detail

                Rectangle {
                    id: base

                    anchors.bottom: parent.bottom
                    anchors.horizontalCenter: parent.horizontalCenter
                    width: Math.max(1, Math.min(Theme.scaled(40), Math.floor(plot.slot * 0.75)))
                    height: Math.ceil(bar.lower * plot.height)
                    color: Theme.successFill
                }

                Rectangle {
                    anchors.bottom: base.top
                    x: base.x
                    width: base.width
                    height: Math.ceil(bar.upper * plot.height)
                    color: Theme.warningFill
                }

                TextLabel {
                    anchors.top: parent.bottom
                    anchors.topMargin: Theme.spaceSmall
                    anchors.horizontalCenter: parent.horizontalCenter
                    visible: bar.index % plot.labelEvery === 0 && bar.x + (bar.width + width) / 2 <= plot.width
                    text: bar.label
                    muted: true
                    font.pixelSize: Theme.captionSize
                }

                Tip {
                    text: bar.detail
                }
            }
        }
    }
}
