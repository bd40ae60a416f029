import QtQuick
import QtQuick.Templates as T
import Coppice

// A list that scrolls as on a desktop.
ListView {
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    highlightMoveDuration: 0
    highlightResizeDuration: 0
    pixelAligned: true
    Accessible.role: Accessible.List
    T.ScrollBar.vertical: ThinScrollBar {}
}
