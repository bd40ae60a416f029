pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// The files and pictures that will go with the message.
ScrollList {
    id: root

    required property Draft draft

    implicitHeight: Theme.toolbarHeight
    orientation: ListView.Horizontal
    spacing: Theme.spaceTiny
    model: root.draft
    Accessible.name: qsTr("Attachments")
    delegate: Card {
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

    Spinner {
        x: root.width - Theme.spaceLarge
        anchors.verticalCenter: parent.verticalCenter
        visible: root.draft.attaching
    }
}
