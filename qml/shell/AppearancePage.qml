import QtQuick
import Coppice

SettingsPage {
    id: root

    required property Preferences preferences
    readonly property list<string> themes: ["", "light", "dark"]

    title: qsTr("Appearance")

    SettingRow {
        label: qsTr("Theme")

        Segments {
            labels: [qsTr("System"), qsTr("Light"), qsTr("Dark")]
            currentIndex: Math.max(0, root.themes.indexOf(root.preferences.theme))
            onPicked: index => root.preferences.theme = root.themes[index]
        }
    }
    SettingRow {
        label: qsTr("Zoom")
        description: qsTr("Scales the text and the controls.")

        Row {
            IconButton {
                text: qsTr("Zoom out")
                iconName: "dash-lg"
                keys: "Ctrl+-"
                onClicked: root.preferences.zoomBy(-1)
            }
            TextLabel {
                width: Theme.scaled(56)
                height: Theme.rowHeight
                horizontalAlignment: Text.AlignHCenter
                text: qsTr("%1 %").arg(root.preferences.zoomPercent)
                mono: true
            }
            IconButton {
                text: qsTr("Zoom in")
                iconName: "plus-lg"
                keys: "Ctrl+="
                onClicked: root.preferences.zoomBy(1)
            }
        }
    }
}
