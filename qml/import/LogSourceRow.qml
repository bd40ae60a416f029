import QtQuick
import QtQuick.Layouts
import Coppice

// A folder of logs and how much it holds. Its children follow on the right.
RowLayout {
    id: root

    required property string tool
    required property string path
    required property string contents

    Layout.fillWidth: true
    spacing: Theme.spaceSmall

    Icon {
        name: "folder2"
        size: Theme.scaled(14)
    }
    TextLabel {
        Layout.minimumWidth: Theme.scaled(88)
        Layout.maximumWidth: Theme.scaled(160)
        text: root.tool
    }
    TextLabel {
        Layout.fillWidth: true
        text: Folders.shown(root.path)
        muted: true
        elide: Text.ElideMiddle
        font.pixelSize: Theme.codeSize
    }
    TextLabel {
        text: root.contents
        muted: true
        font.pixelSize: Theme.codeSize
    }
}
