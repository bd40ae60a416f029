import QtQuick
import QtQuick.Templates as T
import Coppice

// The context's fill: the fixed part, the history, and a tick where the next context is begun.
T.Button {
    id: root

    required property ContextState context

    objectName: "gauge"
    implicitWidth: root.leftPadding + root.implicitContentWidth + root.rightPadding
    implicitHeight: Theme.rowHeight
    leftPadding: 2 * Theme.spaceSmall + bar.width
    rightPadding: Theme.spaceSmall
    visible: root.text !== ""
    text: root.context.fill
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.name: qsTr("Context: %1").arg(root.text)
    Accessible.description: root.context.breakdown
    onClicked: Navigation.tabRequested("context")
    background: Rectangle {
        radius: Theme.radius
        color: root.hovered ? Theme.hovered : "transparent"
        border.width: root.visualFocus ? 2 : 0
        border.color: Theme.accent
    }
    contentItem: TextLabel {
        text: root.text
        font.pixelSize: Theme.codeSize
        muted: true
    }

    Rectangle {
        id: bar

        x: Theme.spaceSmall
        anchors.verticalCenter: parent.verticalCenter
        width: Theme.scaled(112)
        height: Theme.scaled(6)
        radius: Theme.spaceHair
        color: Theme.divider

        Rectangle {
            width: Math.ceil(bar.width * root.context.usedShare)
            height: bar.height
            radius: bar.radius
            color: root.context.usedShare > 0.9 ? Theme.warning : Theme.accent
        }
        Rectangle {
            width: Math.ceil(bar.width * root.context.fixedShare)
            height: bar.height
            radius: bar.radius
            color: Theme.outline
        }
        Rectangle {
            x: Math.round(bar.width * root.context.thresholdShare)
            anchors.verticalCenter: parent.verticalCenter
            width: 1
            height: 2 * bar.height
            color: Theme.outline
        }
    }
    Tip {
        text: root.context.breakdown
        shown: root.hovered || root.visualFocus
    }
}
