import QtQuick
import Coppice

ListRow {
    id: root

    required property string title
    required property string day
    required property string excerpt
    required property int matchStart
    required property int matchLength

    // A selection marks the match, so that the excerpt never has to be markup.
    function markMatch(): void {
        passage.select(root.matchStart, root.matchStart + root.matchLength);
    }

    text: root.title
    Accessible.description: root.excerpt
    Component.onCompleted: root.markMatch()
    ListView.onReused: root.markMatch()
    implicitHeight: lines.height + 2 * lines.y
    contentItem: null

    Item {
        id: lines

        x: Theme.spaceSmall
        y: Theme.scaled(6)
        width: root.width - 2 * lines.x
        height: name.height + (root.excerpt ? Theme.spaceHair + passage.height : 0)

        TextLabel {
            id: name

            width: date.x - Theme.spaceSmall
            text: root.title
        }
        TextLabel {
            id: date

            anchors.right: parent.right
            anchors.baseline: name.baseline
            text: root.day
            muted: true
            font.pixelSize: Theme.captionSize
        }
        SelectableText {
            id: passage

            y: name.height + Theme.spaceHair
            width: parent.width
            height: Math.ceil(passage.contentHeight / passage.lineCount * Math.min(2, passage.lineCount))
            clip: true
            enabled: false
            persistentSelection: true
            text: root.excerpt
            color: Theme.textMuted
            font.pixelSize: Theme.codeSize
        }
    }
}
