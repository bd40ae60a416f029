import QtQuick
import Coppice

// The background of a text field.
Rectangle {
    id: root

    required property bool focused
    property bool invalid: false

    radius: Theme.radius
    color: root.enabled ? Theme.canvas : Theme.panel
    border.width: root.focused ? 2 : 1
    border.color: root.invalid ? Theme.danger : root.focused ? Theme.accent : Theme.outline
}
