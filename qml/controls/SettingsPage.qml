import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// The frame of a page: a title and a sentence above its children, in a centred column that scrolls.
Flickable {
    id: root

    default property alias body: column.data
    required property string title
    property string description
    property int columnWidth: Theme.columnWidth

    contentHeight: column.implicitHeight + 2 * Theme.spaceHuge
    clip: true
    pixelAligned: true
    boundsBehavior: Flickable.StopAtBounds
    T.ScrollBar.vertical: ThinScrollBar {}

    // Not a plain child, since those go into the column.
    flickableData: ColumnLayout {
        id: column

        x: Math.round((root.width - column.width) / 2)
        y: Theme.spaceHuge
        width: Math.min(root.columnWidth, root.width - 2 * Theme.spaceWide)
        spacing: Theme.spaceLarge

        TextLabel {
            Layout.fillWidth: true
            text: root.title
            strong: true
            font.pixelSize: Theme.titleSize
            Accessible.role: Accessible.Heading
        }
        TextLabel {
            Layout.fillWidth: true
            Layout.topMargin: -Theme.spaceSmall
            visible: root.description !== ""
            text: root.description
            muted: true
            wrapMode: Text.Wrap
            lineHeight: 1.2
        }
    }
}
