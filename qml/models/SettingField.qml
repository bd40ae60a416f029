import QtQuick
import QtQuick.Layouts
import Coppice

// A key of the settings file that is typed. It is saved when the field is left, and empty means the default.
SettingFrame {
    id: root

    property string placeholder
    // What is typed is text, even if it looks like a number.
    property bool literal: false
    property bool wide: false

    LineField {
        id: field

        objectName: "setting:" + root.key
        Layout.preferredWidth: Theme.scaled(root.wide ? 320 : 180)
        Accessible.name: root.label
        text: root.value.text
        placeholderText: root.placeholder
        invalid: root.value.error !== ""
        onEditingFinished: root.value.save(field.text, root.literal)
    }
}
