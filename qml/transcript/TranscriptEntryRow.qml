pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// Any row of the transcript. Text is drawn by the BlockRow; the other kinds load a small component.
BlockRow {
    id: root

    required property EntryCommands commands
    required property bool offersActions
    required property int kind
    required property int tone
    required property int offer
    required property int entry
    required property int part
    required property string iconName
    required property string title
    required property string detail
    required property string badge
    required property picture picture
    required property bool foldable
    required property bool open
    required property bool forgotten
    required property bool inCard
    required property bool endsCard

    readonly property int columnWidth: Math.min(Theme.columnWidth, root.width - 2 * Theme.spaceWide)
    readonly property int columnLeft: Math.round((root.width - root.columnWidth) / 2)
    readonly property int inset: root.kind === RowLook.Detail ? Theme.scaled(20) : root.inCard ? Theme.spaceMedium : 0
    readonly property int gap: root.kind === RowLook.Request && root.index > 0 ? Theme.spaceMedium : 0

    signal toggled
    signal stepped(steps: int)
    signal menuRequested

    function activate(): void {
        if (root.foldable || root.kind === RowLook.Picture)
            root.toggled();
        else if (root.offer === RowLook.Session)
            root.commands?.workspace.openSession(root.part, 0);
        else if (root.kind === RowLook.Failure && root.commands?.canChange)
            root.commands.regenerate(root.entry);
        else if (root.kind === RowLook.Siblings && root.commands)
            root.stepped(1);
        else
            root.menuRequested();
    }

    textLeft: root.columnLeft + root.inset
    textWidth: root.columnWidth - root.inset - (root.inCard ? root.inset : 0)
    implicitHeight: root.gap + root.view.height + line.height + (root.endsCard ? Theme.scaled(14) : 0)
    muted: root.forgotten || root.tone === RowLook.Quiet
    spaced: root.kind !== RowLook.Message || root.part > 0

    // Pieces of one card: a square patch hides the corners where it goes on.
    Rectangle {
        x: root.columnLeft
        y: root.gap
        z: -1
        width: root.columnWidth
        height: root.height - root.gap - (root.endsCard ? Theme.spaceTiny : 0)
        visible: root.inCard
        radius: root.kind === RowLook.Request || root.endsCard ? Theme.popupRadius : 0
        color: Theme.hovered

        Rectangle {
            y: root.kind === RowLook.Request ? parent.height - height : 0
            width: parent.width
            height: parent.radius
            color: parent.color
        }
    }

    Rectangle {
        x: root.columnLeft - Theme.spaceMedium
        width: Theme.spaceHair
        height: root.height
        visible: root.forgotten
        color: Theme.divider
    }

    Lazy {
        id: line

        x: root.textLeft
        y: root.gap
        width: root.textWidth
        sourceComponent: {
            switch (root.kind) {
            case RowLook.Siblings:
                return siblings;
            case RowLook.Request:
            case RowLook.Byline:
                return byline;
            case RowLook.Fold:
                return fold;
            case RowLook.Picture:
                return image;
            case RowLook.Failure:
                return failure;
            case RowLook.CacheBreak:
                return root.commands ? cacheBreak : null;
            }
            return null;
        }
    }

    Component {
        id: siblings

        SiblingSwitch {
            text: root.title
            commands: root.commands
            onStepped: steps => root.stepped(steps)
        }
    }
    Component {
        id: byline

        Byline {
            entry: root.entry
            ofRequest: root.kind === RowLook.Request
            title: root.title
            detail: root.detail
            badge: root.badge
            forgotten: root.forgotten
            commands: root.commands
            offersActions: root.offersActions
        }
    }
    Component {
        id: fold

        FoldLine {
            entry: root.entry
            iconName: root.iconName
            text: root.title
            detail: root.detail
            badge: root.badge
            tone: root.tone
            offer: root.offer
            foldable: root.foldable
            open: root.open
            forgotten: root.forgotten
            commands: root.commands
            onClicked: if (root.foldable || root.offer === RowLook.Session)
                root.activate()
        }
    }
    Component {
        id: cacheBreak

        BreakNotice {
            session: root.commands.session
            entry: root.entry
        }
    }
    Component {
        id: image

        PictureLine {
            picture: root.picture
            enlarged: root.open
            onClicked: root.activate()
        }
    }
    Component {
        id: failure

        Item {
            implicitHeight: banner.height + Theme.spaceSmall

            Banner {
                id: banner

                objectName: "failedReply"
                y: Theme.spaceSmall
                width: parent.width
                text: root.title

                PushButton {
                    objectName: "retry"
                    visible: root.commands !== null
                    enabled: root.commands?.canChange ?? false
                    text: qsTr("Retry")
                    iconName: "arrow-clockwise"
                    focusPolicy: Qt.NoFocus
                    onClicked: root.activate()
                }
            }
        }
    }
}
