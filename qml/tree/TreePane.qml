pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// The session's tree. A click shows that branch at that point, and changes nothing.
FocusScope {
    id: root

    required property SessionViewModel session
    required property Workspace workspace

    property int cursor: -1
    property bool showsCursor: false
    // The entry that was last scrolled into view; the tree leaves the scroll position alone until another is viewed.
    property int shownEntry: 0
    // Until the user takes over, the viewed row stays in sight while rows come and go.
    property bool keepsViewedInSight: true

    function moveTo(row: int): void {
        root.keepsViewedInSight = false;
        root.cursor = Math.max(0, Math.min(row, list.count - 1));
        list.positionViewAtIndex(root.cursor, ListView.Contain);
        const item = list.itemAtIndex(root.cursor) as TreeNodeRow;
        if (item && !item.folded)
            root.session.view(item.entry);
        else // a layout for the key before this one may still be on its way, and must not pull the cursor back
            root.shownEntry = root.session.viewed;
    }

    function followView(): void {
        if (root.shownEntry !== root.session.viewed || !root.activeFocus)
            root.cursor = tree.viewedRow;
        if (root.shownEntry !== root.session.viewed)
            root.keepsViewedInSight = !(hover.hovered && root.session.turn.running);
        if (root.keepsViewedInSight)
            list.positionViewAtIndex(tree.viewedRow, ListView.Contain);
        root.keepsViewedInSight = root.keepsViewedInSight && !hover.hovered;
        root.shownEntry = root.session.viewed;
    }

    function actOnKey(key: int, shifted: bool): bool {
        const page = Math.floor(list.height / Theme.rowHeight) - 1;
        const moves = new Map([[Qt.Key_Up, root.cursor - 1], [Qt.Key_Down, root.cursor + 1], [Qt.Key_PageUp, root.cursor - page], [Qt.Key_PageDown, root.cursor + page], [Qt.Key_Home, 0], [Qt.Key_End, list.count - 1]]);
        const row = list.itemAtIndex(root.cursor) as TreeNodeRow;
        const opens = key === Qt.Key_Return || key === Qt.Key_Enter || key === Qt.Key_Space;
        if (moves.has(key))
            root.moveTo(moves.get(key));
        else if (row?.folded && (opens || key === Qt.Key_Right))
            tree.unfold(root.cursor);
        else if (key === Qt.Key_Left || key === Qt.Key_Right)
            root.moveTo(tree.nextBranch(root.cursor, key === Qt.Key_Left ? -1 : 1));
        else if (!row || row.folded)
            return false;
        else if (opens)
            Navigation.composerRequested();
        else if (key === Qt.Key_F2)
            commands.label(row.entry);
        else if (key === Qt.Key_Delete && commands.canChange)
            commands.deleteBranch(row.entry);
        else if (key === Qt.Key_Menu || (key === Qt.Key_F10 && shifted))
            commands.showMenu(row.entry, row, Qt.point(Theme.spaceWide, row.height), null);
        else
            return false;
        return true;
    }

    objectName: "treePane"

    TreeModel {
        id: tree

        session: root.session
        onLaidOut: root.followView()
    }

    TextLook {
        id: colors
    }

    EntryCommands {
        id: commands

        session: root.session
        workspace: root.workspace
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        RowLayout {
            Layout.fillHeight: false
            Layout.preferredHeight: Theme.toolbarHeight
            Layout.leftMargin: Theme.spaceSmall
            Layout.rightMargin: Theme.spaceTiny

            Segments {
                objectName: "treeFilter"
                labels: [qsTr("Chat"), qsTr("Mine"), qsTr("Labelled"), qsTr("All")]
                currentIndex: tree.filter
                onPicked: index => {
                    root.shownEntry = 0;
                    tree.filter = index;
                }
            }
            Item {
                Layout.fillWidth: true
            }
            IconButton {
                objectName: "foldRuns"
                text: qsTr("Fold the straight runs")
                iconName: "arrows-collapse"
                onClicked: tree.foldAll()
            }
        }

        Divider {
            Layout.fillWidth: true
            opacity: list.atYBeginning ? 0 : 1
        }

        ScrollList {
            id: list

            objectName: "tree"
            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.leftMargin: Theme.spaceTiny
            Layout.bottomMargin: Theme.spaceTiny
            focus: true
            activeFocusOnTab: true
            reuseItems: true
            keyNavigationEnabled: false
            currentIndex: -1
            model: tree
            Accessible.role: Accessible.Tree
            Accessible.name: qsTr("Session tree")
            onActiveFocusChanged: root.showsCursor = !hover.hovered
            onHeightChanged: list.positionViewAtIndex(tree.viewedRow, ListView.Contain)

            Keys.onPressed: event => {
                event.accepted = root.actOnKey(event.key, (event.modifiers & Qt.ShiftModifier) !== 0);
                root.showsCursor = true;
            }

            delegate: TreeNodeRow {
                id: row

                width: list.width - Theme.spaceTiny
                look: colors
                viewed: row.entry === root.session.viewed && !row.folded
                latest: row.entry === root.session.leaf && !row.viewed
                ringed: root.showsCursor && list.activeFocus && row.index === root.cursor
                onClicked: {
                    list.forceActiveFocus(Qt.MouseFocusReason);
                    root.showsCursor = false;
                    root.moveTo(row.index);
                    if (row.folded)
                        tree.unfold(row.index);
                }
                onDoubleClicked: {
                    const entry = root.session.viewed;
                    root.session.view(commands.actions.tipBelow(entry));
                    root.shownEntry = root.session.viewed;
                    root.session.reveal(entry);
                }
                onMenuRequested: at => commands.showMenu(row.folded ? 0 : row.entry, row, at, null)
            }

            HoverHandler {
                id: hover

                onHoveredChanged: root.keepsViewedInSight = false
            }
        }

        TextLabel {
            Layout.fillWidth: true
            padding: Theme.spaceMedium
            visible: tree.filter === 2 && !tree.hasLabels
            text: qsTr("No labels yet. Choose a row and press F2 to name it.")
            muted: true
            wrapMode: Text.Wrap
        }
    }
}
