pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Coppice

// A tool call, a thought or a compaction in one line, which opens.
T.AbstractButton {
    id: root

    required property int entry
    required property string iconName
    required property string detail
    required property string badge
    required property int tone
    required property int offer
    required property bool foldable
    required property bool open
    required property bool forgotten
    required property EntryCommands commands

    readonly property color ink: [Theme.textMuted, Theme.accent, Theme.warning, Theme.danger, Theme.textMuted][root.tone]

    objectName: "fold"
    implicitHeight: Theme.rowHeight
    topInset: Theme.spaceTiny
    leftInset: -Theme.spaceTiny
    rightInset: -Theme.spaceTiny
    hoverEnabled: true
    focusPolicy: Qt.NoFocus
    Accessible.role: Accessible.Button
    Accessible.name: Array.from([root.text, root.detail, root.badge]).filter(Boolean).join(", ")
    Accessible.checkable: root.foldable
    Accessible.checked: root.open

    background: Rectangle {
        visible: root.hovered && (root.foldable || root.offer === RowLook.Session)
        radius: Theme.radius
        color: Theme.hovered
    }

    Icon {
        y: title.y + Math.round((title.height - height) / 2)
        name: root.open ? "chevron-down" : root.foldable && (root.hovered || !root.iconName) ? "chevron-right" : root.iconName
        size: Theme.smallIconSize
        color: root.ink
    }
    TextLabel {
        id: title

        x: Theme.scaled(20)
        y: root.topInset
        width: Math.min(implicitWidth, root.width / 2)
        height: root.height - y
        text: root.text
        color: root.tone === RowLook.Plain && !root.forgotten ? Theme.text : root.ink
        Accessible.ignored: true
    }
    TextLabel {
        x: title.x + title.width + Theme.spaceSmall
        y: title.y
        width: badge.x - x - Theme.spaceSmall
        height: title.height
        text: root.detail
        elide: root.detail.startsWith("/") ? Text.ElideMiddle : Text.ElideRight // a path ends in what matters most
        muted: true
        Accessible.ignored: true
    }
    TextLabel {
        id: badge

        x: buttons.x - width - (buttons.active ? Theme.spaceSmall : 0)
        y: title.y
        width: Math.min(implicitWidth, root.width / 3)
        height: title.height
        text: root.badge
        color: root.tone === RowLook.Accent ? Theme.textMuted : root.ink
        font.pixelSize: Theme.captionSize
        Accessible.ignored: true

        Tip {
            text: root.forgotten ? qsTr("The model no longer sees this in full, but can recall it.") : root.offer === RowLook.WholeText ? qsTr("The model saw the start and the end, and can recall the rest.") : ""
        }
    }
    Lazy {
        id: buttons

        x: root.width - width
        y: title.y
        active: root.commands !== null && root.offer !== RowLook.Nothing && root.offer !== RowLook.Session && (root.hovered || root.open)

        sourceComponent: Row {
            spacing: Theme.spaceTiny

            PushButton {
                objectName: root.offer === RowLook.Summary ? "editSummary" : "openSpill"
                height: title.height
                visible: root.offer !== RowLook.Undo
                text: root.offer === RowLook.Summary ? qsTr("Edit") : qsTr("Open in full")
                focusPolicy: Qt.NoFocus
                onClicked: root.commands.actions.read(root.entry)
            }
            PushButton {
                objectName: "undoRewrite"
                height: title.height
                visible: root.offer !== RowLook.WholeText
                enabled: root.commands?.canChange ?? false
                text: qsTr("Undo")
                focusPolicy: Qt.NoFocus
                onClicked: root.commands.undoRewrite(root.entry)
            }
        }
    }
}
