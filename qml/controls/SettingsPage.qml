import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// The frame of a page: a title and a sentence above its children, in a column that scrolls.
Flickable {
    id: root

    default property alias body: column.data
    required property string title
    property string description
    property int columnWidth: Theme.columnWidth
    // Or else it stays beside the list of settings pages.
    property bool centred: false
    readonly property Item focused: root.Window.activeFocusItem

    function scrollTo(y: real): void {
        root.contentY = Math.max(0, Math.min(y, root.contentHeight - root.height));
    }

    function holds(item: Item): bool {
        return item !== null && (item === column || root.holds(item.parent));
    }

    function reveal(item: Item): void {
        const top = item.mapToItem(root.contentItem, 0, 0).y - Theme.spaceWide;
        const bottom = top + item.height + 2 * Theme.spaceWide;
        if (bottom - top <= root.height)
            root.scrollTo(Math.min(top, Math.max(root.contentY, bottom - root.height)));
    }

    contentHeight: column.implicitHeight + 2 * Theme.spaceHuge
    clip: true
    pixelAligned: true
    boundsBehavior: Flickable.StopAtBounds
    T.ScrollBar.vertical: ThinScrollBar {}
    onFocusedChanged: if (root.holds(root.focused))
        root.reveal(root.focused)
    Keys.onPressed: event => {
        const page = root.height - Theme.spaceHuge;
        const steps = new Map([[Qt.Key_Up, -Theme.spaceHuge], [Qt.Key_Down, Theme.spaceHuge], [Qt.Key_PageUp, -page], [Qt.Key_PageDown, page], [Qt.Key_Home, -root.contentHeight], [Qt.Key_End, root.contentHeight]]);
        event.accepted = steps.has(event.key);
        if (event.accepted)
            root.scrollTo(root.contentY + steps.get(event.key));
    }

    // Not a plain child, since those go into the column.
    flickableData: ColumnLayout {
        id: column

        x: Math.min(Math.round((root.width - column.width) / 2), root.centred ? root.width : Theme.scaled(40))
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
