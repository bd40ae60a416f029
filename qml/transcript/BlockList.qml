pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// A list of BlockRows that reads as one text: a selection runs across them, and links ask before they open.
FocusScope {
    id: root

    property alias model: list.model
    property alias delegate: list.delegate
    property alias cacheBuffer: list.cacheBuffer
    property int padding: 0
    readonly property ListView list: list
    readonly property TextSelection selection: selection
    readonly property TextStyle look: TextLook {}
    readonly property BlockRow hoveredRow: hover.hovered ? root.rowAt(hover.point.position, list.contentY) : null
    readonly property BlockRow cursorRow: list.count > 0 ? root.rowNumber(selection.row, list.contentY) : null
    // Whether the keyboard, and not the mouse, last moved the cursor.
    property bool showsCursor: false
    // Rings the cursor's row even without the focus, until the cursor moves.
    property bool pointsAtCursor: false

    // The user, and not a change of the rows, moved the view.
    signal scrolled
    signal dragged
    signal menuRequested(row: BlockRow, at: point)
    signal activated(row: BlockRow)

    // `scroll` only makes a binding follow the view.
    function rowAt(at: point, scroll: real): BlockRow {
        return list.itemAt(1, at.y + scroll) as BlockRow;
    }

    function rowNumber(index: int, scroll: real): BlockRow {
        return list.itemAtIndex(index) as BlockRow;
    }

    function firstRow(): int {
        return Math.max(list.indexAt(1, list.contentY), 0);
    }

    function lastRow(): int {
        const row = list.indexAt(1, list.contentY + list.height - 1);
        return row < 0 ? list.count - 1 : row;
    }

    function shift(pixels: real): void {
        // The ends are guesses until their rows exist, so they are checked again after the move.
        for (const step of [pixels, 0])
            list.contentY = Math.max(list.originY - root.padding, Math.min(list.contentY + step, list.originY + list.contentHeight + root.padding - list.height));
    }

    function scrollBy(pixels: real): void {
        root.shift(pixels);
        root.scrolled();
    }

    // A list builds a screenful from its first row on before it can be moved. So it is shut while all its rows are
    // replaced, and opened again at `row`.
    function shut(): void {
        list.anchors.bottomMargin = root.height - 1;
    }

    function openAt(row: int): void {
        list.positionViewAtIndex(row, ListView.Beginning);
        list.anchors.bottomMargin = 0;
    }

    function placeAtTop(row: int): void {
        list.positionViewAtIndex(row, ListView.Beginning);
        root.shift(row === 0 ? -root.padding : 0);
    }

    // A stream calls this for each frame, so it avoids the dear way unless the end is far.
    function placeAtEnd(): void {
        list.forceLayout();
        if (!list.itemAtIndex(list.count - 1)) {
            list.positionViewAtEnd();
            // If the last row is low, the list guesses that all of them fit, and makes no more until it is moved.
            list.contentY -= 1;
        }
        root.shift(list.contentHeight + 2 * root.padding);
    }

    function moveCursor(step: int, selects: bool): void {
        const inView = selection.row >= root.firstRow() && selection.row <= root.lastRow();
        const start = step > 0 ? root.firstRow() : root.lastRow();
        const row = inView ? Math.max(0, Math.min(selection.row + step, list.count - 1)) : start;
        if (selects && selection.empty)
            selection.selectRows(inView ? selection.row : row, inView ? selection.row : row);
        else if (selects)
            selection.extendOverRow(row);
        else
            selection.begin(row, 0);
        root.showsCursor = true;
        root.pointsAtCursor = false;
        list.positionViewAtIndex(selection.row, ListView.Contain);
        root.scrollBy(row === list.count - 1 ? root.padding : 0);
    }

    function offerLinks(links: var): void {
        linkDialog.active = true;
        (linkDialog.item as LinkDialog).offer(links);
    }

    function linkAt(at: point): string {
        const row = root.rowAt(at, list.contentY);
        return row ? row.view.linkAt(row.view.mapFromItem(root, at.x, at.y)) : "";
    }

    function selectTo(at: point, select: var): void {
        const inside = Math.max(list.originY - list.contentY, 0, Math.min(at.y, root.height - 1));
        const row = root.rowAt(Qt.point(at.x, inside), list.contentY) ?? root.rowNumber(list.count - 1, 0);
        if (row)
            select(row.index, row.view.positionAt(row.view.mapFromItem(root, at.x, at.y)));
    }

    activeFocusOnTab: true
    Accessible.role: Accessible.Document

    Keys.onPressed: event => {
        const shifted = (event.modifiers & Qt.ShiftModifier) !== 0;
        if (event.matches(StandardKey.Copy))
            selection.copy();
        else if (event.key === Qt.Key_Up || event.key === Qt.Key_Down)
            root.moveCursor(event.key === Qt.Key_Up ? -1 : 1, shifted);
        else if (event.key === Qt.Key_PageUp || event.key === Qt.Key_PageDown)
            root.scrollBy((event.key === Qt.Key_PageUp ? -0.9 : 0.9) * root.height);
        else if (!root.cursorRow)
            return;
        else if (event.key === Qt.Key_Menu || (event.key === Qt.Key_F10 && shifted))
            root.menuRequested(root.cursorRow, root.cursorRow.mapToItem(root, root.cursorRow.textLeft, Theme.rowHeight));
        else if (event.key !== Qt.Key_Return && event.key !== Qt.Key_Enter && event.key !== Qt.Key_Space)
            return;
        else if (root.cursorRow.view.links().length > 0)
            root.offerLinks(root.cursorRow.view.links());
        else if (root.cursorRow.view.beginsCode)
            root.cursorRow.view.copyWhole();
        else
            root.activated(root.cursorRow);
        event.accepted = true;
    }

    TextSelection {
        id: selection

        model: list.model
    }

    HoverHandler {
        id: hover
    }

    LinkTarget {
        id: pointedLink

        link: root.hoveredRow ? root.linkAt(hover.point.position) : ""
    }

    MouseArea {
        id: pointer

        // Not bound to mouseX and mouseY, which announce a press's place only after its handler has run.
        property point at
        readonly property real overshoot: pointer.at.y - Math.max(0, Math.min(pointer.at.y, root.height))

        anchors.fill: parent
        acceptedButtons: Qt.LeftButton | Qt.RightButton
        preventStealing: true
        cursorShape: pointedLink.link ? Qt.PointingHandCursor : root.hoveredRow?.view.text ? Qt.IBeamCursor : Qt.ArrowCursor

        onPressed: event => {
            pointer.at = Qt.point(event.x, event.y);
            root.showsCursor = root.pointsAtCursor = false;
            root.forceActiveFocus(Qt.MouseFocusReason);
            const row = root.rowAt(pointer.at, list.contentY);
            if (event.button === Qt.LeftButton && thirdClick.running)
                root.selectTo(pointer.at, selection.selectLine);
            else if (event.button === Qt.LeftButton)
                root.selectTo(pointer.at, event.modifiers & Qt.ShiftModifier ? selection.extend : selection.begin);
            else if (row)
                root.menuRequested(row, pointer.at);
        }
        onPositionChanged: event => {
            pointer.at = Qt.point(event.x, event.y);
            if ((pointer.pressedButtons & Qt.LeftButton) && !thirdClick.running)
                root.selectTo(pointer.at, selection.extend);
            if (!selection.empty)
                root.dragged();
        }
        onDoubleClicked: {
            root.selectTo(pointer.at, selection.selectWord);
            thirdClick.restart();
        }
        onReleased: selection.offer()
        onClicked: event => {
            if (event.button === Qt.LeftButton && selection.empty && root.linkAt(pointer.at))
                root.offerLinks([root.linkAt(pointer.at)]);
        }
        onWheel: event => {
            const before = list.contentY;
            root.scrollBy(-(event.pixelDelta.y || event.angleDelta.y * Theme.zoom * 0.75));
            event.accepted = list.contentY !== before;
        }

        Timer {
            id: thirdClick

            interval: Application.styleHints.mouseDoubleClickInterval
        }
        Timer {
            interval: 16
            repeat: true
            running: (pointer.pressedButtons & Qt.LeftButton) !== 0 && pointer.overshoot !== 0
            onTriggered: {
                root.scrollBy(pointer.overshoot / 2);
                root.selectTo(pointer.at, selection.extend);
            }
        }
    }

    ListView {
        id: list

        anchors.fill: parent
        clip: true
        interactive: false
        pixelAligned: true
        reuseItems: true
        currentIndex: -1
        boundsBehavior: Flickable.StopAtBounds
        topMargin: root.padding
        bottomMargin: root.padding

        Rectangle {
            objectName: "cursorRing"
            parent: list.contentItem
            x: (root.cursorRow?.textLeft ?? 0) - Theme.spaceTiny
            y: root.cursorRow?.y ?? 0
            z: 2
            width: (root.cursorRow?.textWidth ?? 0) + 2 * Theme.spaceTiny
            height: root.cursorRow?.height ?? 0
            visible: (root.pointsAtCursor || (root.showsCursor && root.activeFocus)) && root.cursorRow !== null
            color: "transparent"

            FocusRing {}
        }
    }

    Lazy {
        anchors.bottom: parent.bottom
        active: pointedLink.link !== ""

        sourceComponent: Card {
            width: address.width
            height: address.height
            radius: Theme.radius

            TextLabel {
                id: address

                objectName: "hoveredAddress"
                width: Math.min(implicitWidth, root.width)
                padding: Theme.spaceTiny
                text: pointedLink.address
                muted: true
                font.pixelSize: Theme.captionSize
            }
        }
    }

    Lazy {
        id: linkDialog

        active: false
        sourceComponent: LinkDialog {}
    }
}
