import QtQuick
import QtQuick.Layouts
import Coppice

// Chooses, adds and removes the named entries of one group of the settings, such as "presets".
RowLayout {
    id: root

    required property SettingsEditor editor
    required property string group
    required property list<string> names
    required property string placeholder
    property string wanted
    readonly property string current: root.names.indexOf(root.wanted) >= 0 ? root.wanted : root.names[0] ?? ""

    function add(): void {
        root.wanted = field.text.trim();
        root.editor.addEntry(root.group, root.wanted);
        field.clear();
    }

    Layout.fillWidth: true
    spacing: Theme.spaceSmall

    Choice {
        Layout.fillWidth: true
        visible: root.current !== ""
        Accessible.name: root.group
        model: root.names
        displayText: root.current
        onActivated: index => root.wanted = root.names[index]
    }
    IconButton {
        visible: root.current !== ""
        iconName: "trash"
        text: qsTr("Remove %1").arg(root.current)
        onClicked: root.editor.removeEntry(root.group, root.current)
    }
    LineField {
        id: field

        objectName: "newEntry:" + root.group
        Layout.fillWidth: true
        placeholderText: root.placeholder
        onAccepted: root.add()
    }
    PushButton {
        text: qsTr("Add")
        enabled: field.text.trim() !== ""
        onClicked: root.add()
    }
}
