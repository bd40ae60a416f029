import QtQuick
import QtQuick.Layouts
import Coppice

// A row for one key of the settings file. Its child is the control, and below stands why a value was refused.
Column {
    id: root

    default property alias control: slot.data
    required property SettingsEditor editor
    required property list<string> path
    required property string label
    property string description
    readonly property string key: Array.from(root.path).join(".")
    readonly property SettingValue value: SettingValue {
        editor: root.editor
        path: Array.from(root.path)
    }

    Layout.fillWidth: true
    Layout.preferredWidth: 0
    spacing: Theme.spaceTiny
    children: [
        SettingRow {
            width: root.width
            label: root.label
            description: root.description

            RowLayout {
                id: slot
            }
        },
        TextLabel {
            objectName: "settingError:" + root.key
            width: root.width
            visible: text !== ""
            text: root.value.error.replace(`${root.key} must`, qsTr("This must"))
            color: Theme.danger
            wrapMode: Text.Wrap
            font.pixelSize: Theme.codeSize
        }
    ]
}
