pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// One bar a request: what the cache held, and above it what had to be read.
ColumnLayout {
    id: root

    required property RequestTimeline timeline
    required property int chosenRequest
    readonly property int markHeight: Theme.scaled(22)

    signal picked(entry: int, request: int)

    spacing: Theme.spaceTiny

    SectionLabel {
        Layout.fillWidth: true
        text: qsTr("Requests · %1, up to %2 tokens").arg(root.timeline.bars.count).arg(root.timeline.peak)
    }

    ListView {
        id: bars

        readonly property int barWidth: Math.max(Theme.spaceTiny, Math.min(Theme.spaceLarge, Math.floor(width / Math.max(1, count))))
        property bool followsEnd: true

        objectName: "timeline"
        Layout.fillWidth: true
        implicitHeight: Theme.scaled(88)
        orientation: ListView.Horizontal
        model: root.timeline.bars
        clip: true
        reuseItems: true
        activeFocusOnTab: true
        boundsBehavior: Flickable.StopAtBounds
        highlightMoveDuration: 0
        currentIndex: -1
        Accessible.role: Accessible.Chart
        Accessible.name: qsTr("Requests of this session")
        T.ScrollBar.horizontal: ThinScrollBar {
            onPressedChanged: bars.followsEnd = bars.atXEnd
        }
        onMovementEnded: bars.followsEnd = bars.atXEnd
        onContentWidthChanged: if (bars.followsEnd)
            Actions.later(bars.positionViewAtEnd)
        onActiveFocusChanged: if (bars.activeFocus && bars.currentIndex < 0)
            bars.currentIndex = bars.count - 1

        delegate: T.AbstractButton {
            id: bar

            required property int index
            required property real cached
            required property real uncached
            required property string mark
            required property bool aside
            required property bool broke
            required property int entry
            required property int request
            readonly property real fullHeight: bar.height - root.markHeight
            readonly property bool focused: bars.activeFocus && bar.ListView.isCurrentItem

            objectName: `timelineBar${bar.index}`
            width: bars.barWidth
            height: bars.height - Theme.scaled(10)
            z: bar.mark !== "" || bar.broke ? 2 : 1
            hoverEnabled: true
            focusPolicy: Qt.NoFocus
            Accessible.name: root.timeline.describe(bar.index)
            Keys.onReturnPressed: bar.clicked()
            onClicked: root.picked(bar.entry, bar.request)

            background: Rectangle {
                color: bar.hovered || bar.focused || bar.request === root.chosenRequest ? Theme.selected : "transparent"
                border.width: bar.focused ? 1 : 0
                border.color: Theme.accent
            }

            Rectangle {
                id: read

                anchors.bottom: parent.bottom
                width: bar.width - 1
                height: Math.round(bar.cached * bar.fullHeight)
                color: bar.aside ? Qt.alpha(Theme.outline, 0.45) : Theme.successFill
            }

            Rectangle {
                id: unread

                anchors.bottom: read.top
                width: read.width
                height: Math.ceil(bar.uncached * bar.fullHeight)
                color: bar.aside ? Theme.outline : bar.broke ? Theme.warningFill : Theme.accentFill
            }

            Column {
                anchors.bottom: unread.top
                anchors.bottomMargin: Theme.spaceHair
                anchors.horizontalCenter: read.horizontalCenter

                Icon {
                    visible: bar.broke
                    name: bar.broke ? "triangle-fill" : ""
                    size: Theme.scaled(9)
                    color: Theme.warning
                }

                Icon {
                    visible: bar.mark !== ""
                    name: bar.mark === "" ? "" : bar.mark === "compaction" ? "diamond-fill" : bar.mark === "prune" ? "scissors" : "x-lg"
                    size: Theme.scaled(9)
                    color: bar.mark === "failed" ? Theme.danger : Theme.text
                }
            }

            Tip {
                shown: bar.hovered || bar.focused
                text: shown ? root.timeline.describe(bar.index) : ""
            }
        }
    }

    Flow {
        Layout.fillWidth: true
        spacing: Theme.spaceSmall

        Swatch {
            text: qsTr("cached")
            tone: Theme.successFill
        }

        Swatch {
            text: qsTr("new")
            tone: Theme.accentFill
        }

        Swatch {
            text: qsTr("summary, warm-up")
            tone: Theme.outline
        }

        Swatch {
            text: qsTr("break")
            tone: Theme.warning
            iconName: "triangle-fill"
        }

        Swatch {
            text: qsTr("compaction")
            tone: Theme.text
            iconName: "diamond-fill"
        }

        Swatch {
            text: qsTr("prune")
            tone: Theme.text
            iconName: "scissors"
        }
    }
}
