pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Coppice

// Finds any action, or any session by its title.
T.Popup {
    id: root

    required property Shell shell
    readonly property var actions: Actions.matching(field.text)
    readonly property list<int> sessions: field.text.trim() ? root.shell.sessions.titled(field.text, 8) : []
    readonly property int count: root.actions.length + root.sessions.length

    function choose(row: int): void {
        if (row < 0 || row >= root.count)
            return;
        root.close();
        if (row < root.actions.length) {
            Actions.triggerSoon(root.actions[row]);
        } else {
            root.shell.workspace.openSession(root.sessions[row - root.actions.length], 0);
            Navigation.composerRequested();
        }
    }

    parent: T.Overlay.overlay
    x: Math.round(((root.parent?.width ?? 0) - root.width) / 2)
    y: Theme.scaled(72)
    width: Math.min(Theme.scaled(560), (root.parent?.width ?? 0) - 2 * Theme.spaceWide)
    height: Math.min(list.y + Math.max(1, Math.min(root.count, 11)) * Theme.scaled(32) + Theme.spaceTiny, (root.parent?.height ?? 0) - root.y - Theme.spaceWide)
    modal: true
    focus: true
    background: PopupSurface {}
    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }

    LineField {
        id: field

        objectName: "paletteField"
        x: Theme.spaceTiny
        width: root.width - 2 * Theme.spaceTiny
        height: Theme.scaled(44)
        focus: true
        iconName: "search"
        placeholderText: qsTr("Find an action or a session")
        font.pixelSize: Theme.bodySize
        background: null
        onTextChanged: list.currentIndex = 0
        onAccepted: root.choose(list.currentIndex)
        Keys.onUpPressed: list.decrementCurrentIndex()
        Keys.onDownPressed: list.incrementCurrentIndex()
    }
    Divider {
        y: field.height
        width: root.width
    }
    ScrollList {
        id: list

        x: Theme.spaceTiny
        y: field.height + 1 + Theme.spaceTiny
        width: field.width
        height: root.height - list.y - Theme.spaceTiny
        keyNavigationWraps: true
        model: root.count
        Accessible.name: qsTr("Actions and sessions")
        delegate: ListRow {
            id: row

            required property int index
            readonly property AppAction command: root.actions[row.index] as AppAction ?? null

            width: list.width
            height: Theme.scaled(32)
            rightPadding: Theme.spaceLarge // clear of the scroll bar
            text: row.command?.text ?? root.shell.sessions.titleOf(root.sessions[row.index - root.actions.length] ?? 0)
            iconName: row.command ? row.command.iconName || "dot" : "chat-left-text"
            detail: row.command?.keys ?? qsTr("Session")
            highlighted: row.ListView.isCurrentItem
            onClicked: root.choose(row.index)
        }
    }
    TextLabel {
        anchors.centerIn: list
        visible: root.count === 0
        text: qsTr("No action or session matches.")
        muted: true
    }
}
