import QtQuick
import Coppice

Rectangle {
    radius: Theme.popupRadius
    color: Theme.panel
    border.color: Theme.divider
}
