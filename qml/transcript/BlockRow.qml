pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// A row of a BlockList, with its block of text.
Item {
    id: root

    required property int index
    required property textBlock block
    required property TextSelection selection
    required property TextStyle look
    readonly property BlockView view: text
    property int textLeft: 0
    property int textWidth: root.width

    property alias muted: text.muted
    property alias spaced: text.spaced

    implicitHeight: text.height
    visible: !text.resting // or it would still be read out
    ListView.onPooled: text.resting = true
    ListView.onReused: text.resting = false

    BlockView {
        id: text

        x: root.textLeft
        width: root.textWidth
        textStyle: root.look
        block: root.block
        selection: root.selection
        row: root.index
        spaced: root.index > 0
        Accessible.role: Accessible.StaticText
        Accessible.name: text.text
        Accessible.ignored: text.height === 0

        Lazy {
            x: text.frame.x
            y: text.frame.y
            active: text.beginsCode

            sourceComponent: Item {
                width: text.frame.width
                height: Theme.rowHeight

                TextLabel {
                    x: Theme.spaceMedium
                    width: copy.x - x
                    height: parent.height
                    text: root.view.language
                    muted: true
                    font.pixelSize: Theme.captionSize
                }
                IconButton {
                    id: copy

                    objectName: "copyCode"
                    x: parent.width - width
                    text: qsTr("Copy the code")
                    iconName: "clipboard"
                    iconSize: Theme.smallIconSize
                    focusPolicy: Qt.NoFocus
                    onClicked: {
                        root.view.copyWhole();
                        Navigation.toast(qsTr("Copied"));
                    }
                }
            }
        }
    }
}
