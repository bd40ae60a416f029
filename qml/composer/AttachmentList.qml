pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// The files and pictures that will go with the message. Past a few rows, they scroll.
Flickable {
    id: root

    required property Draft draft

    implicitHeight: Math.min(flow.height, 2.5 * (Theme.toolbarHeight + flow.spacing))
    contentHeight: flow.height
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    Accessible.role: Accessible.List
    Accessible.name: qsTr("Attachments")
    T.ScrollBar.vertical: ThinScrollBar {}

    Flow {
        id: flow

        width: root.width
        spacing: Theme.spaceTiny

        Repeater {
            model: root.draft

            Card {
                id: card

                required property int index
                required property string name
                required property string size
                required property url picture

                objectName: "attachment:" + card.index
                width: row.implicitWidth + Theme.spaceSmall
                height: Theme.toolbarHeight
                radius: Theme.radius

                RowLayout {
                    id: row

                    x: Theme.spaceSmall
                    height: card.height
                    spacing: Theme.scaled(6)

                    Image {
                        id: thumbnail

                        Layout.preferredWidth: Theme.spaceWide
                        Layout.preferredHeight: Theme.spaceWide
                        visible: thumbnail.status !== Image.Null
                        source: card.picture
                        sourceSize.height: Theme.spaceWide
                        fillMode: Image.PreserveAspectCrop
                        cache: false
                    }
                    Icon {
                        visible: !thumbnail.visible
                        name: "file-earmark-text"
                    }
                    TextLabel {
                        Layout.maximumWidth: Theme.scaled(180)
                        text: card.name
                        elide: Text.ElideMiddle
                    }
                    TextLabel {
                        text: card.size
                        muted: true
                        font.pixelSize: Theme.captionSize
                    }
                    IconButton {
                        objectName: "detach:" + card.index
                        text: qsTr("Remove %1").arg(card.name)
                        iconName: "x"
                        onClicked: root.draft.detach(card.index)
                    }
                }
            }
        }
        Lazy {
            width: Theme.toolbarHeight
            height: Theme.toolbarHeight
            visible: active
            active: root.draft.attaching
            sourceComponent: Item {
                Spinner {
                    anchors.centerIn: parent
                }
            }
        }
    }
}
