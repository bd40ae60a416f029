import QtQuick
import QtQuick.Layouts
import Coppice

// Begins a part of a page, below a line.
TextLabel {
    id: root

    Layout.fillWidth: true
    Layout.topMargin: Theme.spaceSmall
    topPadding: Theme.spaceWide
    strong: true
    font.pixelSize: Theme.bodySize
    Accessible.role: Accessible.Heading

    Divider {
        width: root.width
    }
}
