import QtQuick
import QtQuick.Layouts
import Coppice

// One request's size and price, and its cache break if it has one.
ColumnLayout {
    id: root

    required property RequestInspector inspector

    spacing: Theme.spaceSmall

    TextLabel {
        objectName: "requestUsage"
        Layout.fillWidth: true
        text: root.inspector.expiry ? `${root.inspector.usage}\n${root.inspector.expiry}` : root.inspector.usage
        wrapMode: Text.Wrap
        lineHeight: 1.2
        font.pixelSize: Theme.codeSize
    }

    RowLayout {
        visible: root.inspector.fill !== ""
        spacing: Theme.spaceSmall

        ProgressLine {
            Layout.fillWidth: true
            value: root.inspector.fillShare
            Accessible.name: root.inspector.fill
        }

        TextLabel {
            text: root.inspector.fill
            muted: true
            font.pixelSize: Theme.captionSize
        }
    }

    Card {
        Layout.fillWidth: true
        implicitHeight: card.implicitHeight + 2 * Theme.spaceSmall
        visible: root.inspector.breakHeadline !== ""
        color: Theme.canvas
        border.color: Qt.alpha(Theme.warning, 0.5)

        ColumnLayout {
            id: card

            x: Theme.spaceSmall
            y: Theme.spaceSmall
            width: parent.width - 2 * Theme.spaceSmall
            spacing: Theme.spaceTiny

            TextLabel {
                objectName: "breakHeadline"
                Layout.fillWidth: true
                text: root.inspector.breakHeadline
                color: Theme.warning
                strong: true
                wrapMode: Text.Wrap
                font.pixelSize: Theme.codeSize
            }

            TextLabel {
                Layout.fillWidth: true
                text: root.inspector.breakPrice
                mono: true
            }

            BreakDetail {
                inspector: root.inspector
            }
        }
    }
}
