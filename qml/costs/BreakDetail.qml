import QtQuick
import QtQuick.Layouts
import Coppice

// Where a request left the cache, and what would have avoided it.
ColumnLayout {
    id: root

    required property RequestInspector inspector

    component DiffLine: Rectangle {
        id: line

        required property string sign
        required property string text
        required property color tone

        Layout.fillWidth: true
        implicitHeight: words.implicitHeight + 2 * Theme.spaceTiny
        visible: line.text !== ""
        color: Theme.wash(line.tone)

        TextLabel {
            x: Theme.spaceTiny
            y: Theme.spaceTiny
            text: line.sign
            mono: true
            color: line.tone
        }

        TextLabel {
            id: words

            x: Theme.spaceLarge
            y: Theme.spaceTiny
            width: line.width - x - Theme.spaceTiny
            text: line.text
            mono: true
            wrapMode: Text.Wrap
        }
    }

    spacing: Theme.spaceSmall

    TextLabel {
        objectName: "breakPlace"
        Layout.fillWidth: true
        text: root.inspector.error || root.inspector.breakPlace
        wrapMode: Text.Wrap
        font.pixelSize: Theme.codeSize
    }

    ColumnLayout {
        visible: root.inspector.diffBefore !== "" || root.inspector.diffAfter !== ""
        spacing: 0

        DiffLine {
            sign: ""
            text: root.inspector.diffShared
            tone: Theme.outline
        }

        DiffLine {
            objectName: "diffBefore"
            sign: "−"
            text: root.inspector.diffBefore
            tone: Theme.danger
        }

        DiffLine {
            objectName: "diffAfter"
            sign: "+"
            text: root.inspector.diffAfter
            tone: Theme.success
        }
    }

    TextLabel {
        Layout.fillWidth: true
        text: root.inspector.breakAdvice
        muted: true
        wrapMode: Text.Wrap
        font.pixelSize: Theme.codeSize
    }
}
