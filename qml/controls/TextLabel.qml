import QtQuick
import Coppice

// The label for all text. It is plain, since a model's or a tool's words must never be read as markup.
Text {
    id: root

    property bool muted: false
    property bool strong: false
    property bool mono: false

    textFormat: Text.PlainText
    color: root.muted || !root.enabled ? Theme.textMuted : Theme.text
    elide: root.wrapMode === Text.NoWrap ? Text.ElideRight : Text.ElideNone
    verticalAlignment: Text.AlignVCenter
    font.family: root.mono ? Theme.monoFamily : Theme.family
    font.pixelSize: root.mono ? Theme.codeSize : Theme.controlSize
    font.weight: root.strong ? Font.DemiBold : Font.Normal
    font.preferShaping: !root.mono
    Accessible.role: Accessible.StaticText
    Accessible.name: root.text
}
