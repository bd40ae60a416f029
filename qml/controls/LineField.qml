import QtQuick
import QtQuick.Templates as T
import Coppice

T.TextField {
    id: root

    property string iconName
    property bool mono: false
    property bool invalid: false

    implicitWidth: Theme.scaled(220)
    implicitHeight: Theme.rowHeight
    leftPadding: Theme.spaceSmall + (root.iconName ? icon.width + Theme.spaceSmall : 0)
    rightPadding: Theme.spaceSmall
    verticalAlignment: TextInput.AlignVCenter
    selectByMouse: true
    color: root.enabled ? Theme.text : Theme.textMuted
    selectionColor: Theme.textSelection
    selectedTextColor: Theme.text
    font.family: root.mono ? Theme.monoFamily : Theme.family
    font.pixelSize: root.mono ? Theme.codeSize : Theme.controlSize
    Accessible.name: root.placeholderText
    background: FieldFrame {
        focused: root.activeFocus
        invalid: root.invalid
    }

    Icon {
        id: icon

        x: Theme.spaceSmall
        anchors.verticalCenter: parent.verticalCenter
        name: root.iconName
        size: Theme.scaled(14)
    }
    TextLabel {
        x: root.leftPadding
        width: root.width - root.leftPadding - root.rightPadding
        height: root.height
        visible: root.length === 0 && root.preeditText === ""
        text: root.placeholderText
        font: root.font
        muted: true
        Accessible.ignored: true
    }
}
