import QtQuick
import Coppice

// A key of the settings file with a few possible values. The first is the default.
SettingFrame {
    id: root

    required property list<string> values
    required property list<string> labels
    property bool literal: false
    readonly property int saved: Math.max(0, root.values.indexOf(root.value.text))

    Choice {
        objectName: "setting:" + root.key
        Accessible.name: root.label
        model: root.labels
        currentIndex: root.saved
        displayText: root.labels[root.saved] ?? ""
        onActivated: index => root.value.save(root.values[index], root.literal)
    }
}
