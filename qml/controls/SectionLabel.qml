import QtQuick
import Coppice

// The heading of a group of rows.
TextLabel {
    muted: true
    strong: true
    font.pixelSize: Theme.captionSize
    Accessible.role: Accessible.Heading
}
