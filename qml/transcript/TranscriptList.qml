pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// Shows a TranscriptModel, and tells it where the reader is. It follows a stream only while the reader is at the end.
BlockList {
    id: root

    required property TranscriptModel transcript
    // With none, the transcript is only for reading.
    property EntryCommands commands: null
    property bool following: false
    readonly property int hoveredEntry: (root.hoveredRow as TranscriptEntryRow)?.entry ?? -1
    readonly property int cursorEntry: root.activeFocus && root.showsCursor ? (root.cursorRow as TranscriptEntryRow)?.entry ?? -1 : -1
    readonly property real loadedShare: root.transcript.endShare - root.transcript.startShare

    function settle(): void {
        if (root.following)
            root.placeAtEnd();
        root.transcript.look(root.firstRow(), root.lastRow());
    }

    function settleSoon(): void {
        Qt.callLater(root.settle); // qmllint disable
    }

    function showEnd(): void {
        root.following = true;
        if (root.transcript.endShare < 1)
            root.transcript.jumpToShare(1);
        root.settle();
    }

    function showShare(share: real): void {
        const within = (share - root.transcript.startShare) / root.loadedShare;
        if (share + bar.size >= 1)
            root.showEnd();
        else if (within < 0 || within > 1)
            root.transcript.jumpToShare(share);
        else
            root.scrollBy(root.list.originY + within * root.list.contentHeight - root.list.contentY);
    }

    function toggle(row: int): void {
        const before = root.list.count;
        const wasAtEnd = root.following;
        root.following = false;
        root.transcript.toggle(row);
        root.list.forceLayout();
        // At the end, what opens would lie below the edge.
        if (wasAtEnd && root.list.count >= before) {
            if (row >= before - 2) // only a byline follows, and a cache break's detail grows once it is read
                root.placeAtEnd();
            else
                root.list.positionViewAtIndex(row + root.list.count - before, ListView.Contain);
            root.list.positionViewAtIndex(row, ListView.Contain);
        }
        root.scrolled();
    }

    function switchBranch(row: int, steps: int): void {
        root.following = false;
        root.transcript.switchBranch(row, steps);
    }

    model: root.transcript
    padding: Theme.spaceMedium
    cacheBuffer: 0 // rows out of sight would be built in the same frame as a jump
    Accessible.name: qsTr("Transcript")

    delegate: TranscriptEntryRow {
        id: row

        width: root.width
        selection: root.selection
        look: root.look
        commands: root.commands
        offersActions: row.entry === root.hoveredEntry || row.entry === root.cursorEntry
        onToggled: root.toggle(row.index)
        onStepped: steps => root.switchBranch(row.index, steps)
        onMenuRequested: root.menuRequested(row, row.mapToItem(root, row.textLeft, Theme.rowHeight))
    }

    onScrolled: {
        root.following = root.list.atYEnd && root.transcript.endShare === 1;
        root.settleSoon();
    }
    onDragged: root.following = false
    onHeightChanged: root.settleSoon()
    onActivated: row => (row as TranscriptEntryRow).activate()
    onMenuRequested: (row, at) => root.commands?.showMenu((row as TranscriptEntryRow).entry, root, at, root.selection)

    Keys.onPressed: event => {
        const row = root.cursorRow as TranscriptEntryRow;
        if (event.key === Qt.Key_Home)
            root.transcript.jumpToShare(0);
        else if (event.key === Qt.Key_End)
            root.showEnd();
        else if (row && event.matches(StandardKey.SelectAll))
            root.selection.selectRows(root.transcript.firstRowOf(row.entry), root.transcript.lastRowOf(row.entry));
        else if (row && root.commands && (event.key === Qt.Key_Left || event.key === Qt.Key_Right))
            root.switchBranch(row.index, event.key === Qt.Key_Left ? -1 : 1);
        else
            return;
        event.accepted = true;
    }

    Connections {
        target: root.transcript

        function onModelAboutToBeReset(): void {
            root.shut();
        }

        function onJumped(row: int): void {
            root.openAt(row < 0 ? root.transcript.rowCount() - 1 : row);
            root.following = row < 0;
            if (row >= 0)
                root.placeAtTop(row);
            root.settle();
        }

        function onRevealed(row: int): void {
            root.shift(-Theme.spaceHuge);
            root.selection.begin(row, 0);
            root.pointsAtCursor = true;
        }

        // A view at its very top would show the new rows, and so lose the reader's place.
        function onPrepended(rows: int): void {
            if (!root.following && root.list.contentY <= root.list.originY)
                root.placeAtTop(rows);
        }

        function onWindowChanged(): void {
            root.settleSoon();
        }
    }

    Connections {
        target: root.list

        function onContentHeightChanged(): void {
            if (root.following)
                root.settleSoon();
        }
    }

    // It spans the whole path, of which the list holds only a stretch.
    ThinScrollBar {
        id: bar

        objectName: "transcriptScrollBar"
        anchors.right: parent.right
        height: root.height
        orientation: Qt.Vertical
        onPositionChanged: if (bar.pressed)
            root.showShare(bar.position)

        Binding on size {
            when: !bar.pressed
            value: Math.min(root.list.visibleArea.heightRatio, 1) * root.loadedShare
            restoreMode: Binding.RestoreNone
        }
        Binding on position {
            when: !bar.pressed
            value: root.transcript.startShare + root.list.visibleArea.yPosition * root.loadedShare
            restoreMode: Binding.RestoreNone
        }
    }

    Lazy {
        anchors.fill: parent
        active: root.transcript.error !== ""

        sourceComponent: Rectangle {
            color: Theme.canvas

            EmptyState {
                anchors.fill: parent
                failed: true
                text: qsTr("This part of the session could not be read. %1").arg(root.transcript.error)
                actionText: qsTr("Try again")
                onTriggered: root.transcript.jumpToShare(1)
            }
        }
    }
}
