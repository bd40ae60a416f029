import QtQuick
import Coppice

// Plain text that can be selected and copied.
TextEdit {
    id: root

    property bool mono: false

    readOnly: true
    selectByMouse: true
    textFormat: TextEdit.PlainText
    wrapMode: TextEdit.Wrap
    color: Theme.text
    selectionColor: Theme.textSelection
    selectedTextColor: Theme.text
    font.family: root.mono ? Theme.monoFamily : Theme.family
    font.pixelSize: root.mono ? Theme.codeSize : Theme.controlSize
    font.preferShaping: !root.mono
    Accessible.role: Accessible.StaticText
    Accessible.name: root.text
}
