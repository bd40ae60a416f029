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
            elide: Text.ElideLeft
            font.strikeout: root.deleted
        }
        Chip {
            visible: root.merged || root.conflicts || root.uncopied
            text: root.merged ? qsTr("your edit is kept") : root.conflicts ? qsTr("conflicts with your edit") : qsTr("too large or unreadable")
            tone: root.merged ? Theme.textMuted : Theme.warning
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
