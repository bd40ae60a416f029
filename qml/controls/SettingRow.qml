import QtQuick
import QtQuick.Layouts
import Coppice

// A setting's name and explanation, with its children, the controls, on the right.
RowLayout {
    id: root

    required property string label
    property string description

    Layout.fillWidth: true
    spacing: Theme.spaceLarge

    ColumnLayout {
        spacing: Theme.spaceHair

        TextLabel {
            Layout.fillWidth: true
            text: root.label
        }
        TextLabel {
            Layout.fillWidth: true
            visible: root.description !== ""
            text: root.description
            muted: true
            wrapMode: Text.Wrap
            font.pixelSize: Theme.codeSize
        }
    }
}
