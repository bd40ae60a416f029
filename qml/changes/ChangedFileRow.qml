import QtQuick
import QtQuick.Layouts
import Coppice

// One file in a list of changes.
ListRow {
    id: root

    required property int index
    required property string path
    required property bool created
    required property bool deleted
    required property int added
    required property int removed
    required property bool merged
    required property bool conflicts
    required property bool uncopied
    required property bool overwrites
    readonly property bool stays: root.uncopied || (root.conflicts && !root.overwrites)

    text: root.path
    focusPolicy: Qt.NoFocus
    Accessible.description: root.created ? qsTr("New file") : root.deleted ? qsTr("Removed file") : qsTr("Changed file")
    contentItem: RowLayout {
        spacing: Theme.spaceSmall

        Icon {
            name: root.created ? "file-earmark-plus" : root.deleted ? "file-earmark-x" : "file-earmark-text"
            size: Theme.scaled(14)
            color: root.created ? Theme.success : root.deleted ? Theme.danger : Theme.textMuted
        }
        TextLabel {
            Layout.fillWidth: true
            text: root.path
            muted: root.stays
            elide: Text.ElideLeft
            font.strikeout: root.deleted && !root.stays
        }
        Chip {
            visible: root.merged || root.conflicts || root.uncopied
            text: {
                if (root.merged)
                    return qsTr("your edit is kept");
                if (root.uncopied)
                    return qsTr("left as it is: too large or unreadable");
                return root.stays ? qsTr("left as it is: conflicts with your edit") : qsTr("overwrites your edit");
            }
            tone: root.merged ? Theme.textMuted : root.stays ? Theme.warning : Theme.danger
        }
        TextLabel {
            visible: root.added > 0
            text: `+${root.added}`
            mono: true
            color: Theme.success
        }
        TextLabel {
            visible: root.removed > 0
            text: `−${root.removed}`
            mono: true
            color: Theme.danger
        }
    }
}
