import QtQuick
import Coppice

// A key of the settings file that is on or off.
SettingFrame {
    id: root

    property bool byDefault: false

    Toggle {
        objectName: "setting:" + root.path.join(".")
        Accessible.name: root.label
        checked: root.value.text ? root.value.text === "true" : root.byDefault
        onToggled: root.value.save(checked ? "true" : "false", false)
    }
}
