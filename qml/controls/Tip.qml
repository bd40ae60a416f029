pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Coppice

// A plain-text tooltip for its parent. It costs next to nothing until it shows.
Lazy {
    id: root

    required property string text
    property bool shown: hover.hovered
    // To the left, for a row of a list: below, it would hide the next rows.
    property bool beside: false

    anchors.fill: parent
    active: root.shown && root.text !== ""
    sourceComponent: Item {
        T.ToolTip {
            id: tip

            x: root.beside ? -tip.width - Theme.spaceMedium : Math.round((root.width - tip.width) / 2)
            y: root.beside ? 0 : root.height + Theme.spaceTiny
            implicitWidth: Math.ceil(words.contentWidth) + 2 * tip.leftPadding
            implicitHeight: words.height + 2 * tip.topPadding
            margins: Theme.spaceTiny
            horizontalPadding: Theme.spaceSmall
            verticalPadding: Theme.scaled(6)
            delay: 500
            visible: true
            closePolicy: T.Popup.CloseOnPressOutsideParent | T.Popup.CloseOnReleaseOutside
            background: PopupSurface {
                radius: Theme.radius
            }

            TextLabel {
                id: words

                objectName: "tipText"
                width: Theme.scaled(380)
                text: root.text
                wrapMode: Text.Wrap
                font.pixelSize: Theme.codeSize
            }
        }
    }

    HoverHandler {
        id: hover
    }
}
