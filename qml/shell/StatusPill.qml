import QtQuick
import QtQuick.Layouts
import Coppice

// A state, as a shape and a few words, and its figures.
Rectangle {
    id: root

    required property string text
    property string figures
    property bool showsFigures: true
    property string detail
    property color tone: Theme.accent
    // With none, it shows that work goes on.
    property string iconName

    Layout.maximumWidth: root.implicitWidth
    implicitWidth: Math.ceil(row.implicitWidth) + 2 * Theme.scaled(10)
    implicitHeight: Theme.scaled(22)
    radius: root.height / 2
    color: Qt.alpha(root.tone, 0.1)
    Accessible.role: Accessible.StatusBar
    Accessible.name: root.text
    Accessible.description: root.detail

    RowLayout {
        id: row

        anchors.fill: parent
        anchors.leftMargin: Theme.scaled(10)
        anchors.rightMargin: Theme.scaled(10)
        spacing: Theme.scaled(6)

        Spinner {
            visible: root.iconName === ""
        }
        Icon {
            visible: root.iconName !== ""
            name: root.iconName
            size: Theme.smallIconSize
            color: root.tone
        }
        TextLabel {
            Layout.fillWidth: !figuresLabel.visible
            text: root.text
            color: root.tone
            font.pixelSize: Theme.codeSize
        }
        TextLabel {
            id: figuresLabel

            Layout.fillWidth: true
            visible: root.showsFigures && text !== ""
            text: root.figures
            muted: true
            mono: true
            font.pixelSize: Theme.captionSize
        }
    }
    Tip {
        text: root.detail
    }
}
