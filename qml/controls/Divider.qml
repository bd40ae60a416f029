import QtQuick
import Coppice

Rectangle {
    implicitWidth: 1
    implicitHeight: 1
    color: Theme.divider
}
