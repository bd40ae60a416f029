import QtQuick
import Coppice

// A key of the settings file that is on or off.
SettingFrame {
    id: root

    property bool byDefault: false
    readonly property bool isOn: root.value.text ? root.value.text === "true" : root.byDefault

    Toggle {
        objectName: "setting:" + root.key
        Accessible.name: root.label
        checked: root.isOn
        onToggled: {
            root.value.save(checked ? "true" : "false", false);
            checked = Qt.binding(() => root.isOn); // so that a change that is refused does not show
        }
    }
}
