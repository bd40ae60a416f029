import QtQuick
import Coppice

// One of the Bootstrap Icons, by name.
Image {
    id: root

    required property string name
    property color color: Theme.textMuted
    property int size: Theme.iconSize

    source: root.name ? `image://icon/${root.name}/${String(root.color).slice(-6)}` : ""
    sourceSize.width: root.size
    sourceSize.height: root.size
    fillMode: Image.PreserveAspectFit
    Accessible.ignored: true
}
