import QtQuick
import QtQuick.Templates as T
import Coppice

// A field of several lines, as tall as its text. To scroll it, make it a Flickable's `TextArea.flickable`.
T.TextArea {
    id: root

    property bool mono: false
    property bool invalid: false
    property bool tabMovesFocus: true

    implicitWidth: Theme.scaled(320)
    implicitHeight: root.contentHeight + root.topPadding + root.bottomPadding
    padding: Theme.spaceSmall
    textFormat: TextEdit.PlainText
    wrapMode: TextEdit.Wrap
    selectByMouse: true
    color: Theme.text
    selectionColor: Theme.textSelection
    selectedTextColor: Theme.text
    font.family: root.mono ? Theme.monoFamily : Theme.family
    font.pixelSize: root.mono ? Theme.codeSize : Theme.controlSize
    font.preferShaping: !root.mono
    KeyNavigation.priority: KeyNavigation.BeforeItem
    Accessible.name: root.placeholderText
    Keys.onTabPressed: event => {
        event.accepted = root.tabMovesFocus;
        if (root.tabMovesFocus)
            root.nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason);
    }
    background: FieldFrame {
        focused: root.activeFocus
        invalid: root.invalid
    }

    TextLabel {
        x: root.leftPadding
        y: root.topPadding
        width: root.width - root.leftPadding - root.rightPadding
        visible: root.length === 0 && root.preeditText === ""
        text: root.placeholderText
        font: root.font
        muted: true
        Accessible.ignored: true
    }
}
