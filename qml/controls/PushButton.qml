import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

T.Button {
    id: root

    // `primary` is the one main action of a view; `flat` has no edge; `quiet` is small and grey, for the status bar.
    property bool primary: false
    property bool quiet: false
    property bool destructive: false
    property string iconName
    property string trailingIconName
    // A shortcut to show after the text.
    property string keys
    readonly property color tone: root.destructive ? Theme.danger : Theme.accent
    readonly property bool filled: root.primary && root.enabled
    readonly property color ink: {
        if (!root.enabled)
            return Theme.outline;
        if (root.quiet)
            return Theme.textMuted;
        if (root.filled)
            return Theme.canvas;
        // With neither an edge nor an icon, only its colour tells it from plain text.
        return root.destructive || (root.flat && root.iconName === "") ? root.tone : Theme.text;
    }

    implicitWidth: Math.ceil(root.implicitContentWidth) + root.leftPadding + root.rightPadding
    implicitHeight: Theme.rowHeight
    horizontalPadding: root.flat ? Theme.spaceSmall : Theme.spaceMedium
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.name: root.text
    Keys.onReturnPressed: root.clicked()
    background: Rectangle {
        radius: Theme.radius
        color: {
            if (root.filled)
                return root.hovered ? Qt.tint(root.tone, Qt.alpha(Theme.text, 0.18)) : root.tone;
            if (root.primary)
                return Qt.alpha(Theme.outline, 0.14);
            if (root.down || root.checked)
                return Theme.selected;
            return root.hovered && root.enabled ? Theme.hovered : root.flat ? "transparent" : Theme.canvas;
        }
        border.width: root.flat || root.primary ? 0 : 1
        border.color: Theme.divider

        FocusRing {
            anchors.margins: root.filled ? -3 : 0
            radius: Theme.radius + (root.filled ? 3 : 0)
            visible: root.visualFocus
        }
    }
    contentItem: RowLayout {
        spacing: Theme.scaled(6)

        Icon {
            visible: root.iconName !== ""
            name: root.iconName
            size: Theme.scaled(14)
            color: root.filled || root.destructive ? root.ink : Theme.textMuted
        }
        TextLabel {
            Layout.fillWidth: true
            horizontalAlignment: root.iconName ? Text.AlignLeft : Text.AlignHCenter
            text: root.text
            color: root.ink
            strong: root.primary
            font.pixelSize: root.quiet ? Theme.codeSize : Theme.controlSize
        }
        TextLabel {
            visible: root.keys !== ""
            text: root.keys
            color: root.filled ? root.ink : Theme.textMuted
            font.pixelSize: Theme.captionSize
        }
        Icon {
            visible: root.trailingIconName !== ""
            name: root.trailingIconName
            size: Theme.scaled(10)
            color: root.filled ? root.ink : Theme.textMuted
        }
    }
}
