import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// A dialog in the middle of the window. Its children stack in a column, above Cancel and the accepting button.
T.Dialog {
    id: root

    default property alias body: column.data
    // With none, the dialog has only a Close button.
    property string acceptText
    property string rejectText: root.acceptText ? qsTr("Cancel") : qsTr("Close")
    property bool acceptEnabled: true
    property bool destructive: false
    property int preferredWidth: Theme.scaled(460)

    parent: T.Overlay.overlay
    anchors.centerIn: parent
    width: Math.min(root.preferredWidth, (root.parent?.width ?? 0) - 2 * Theme.spaceWide)
    height: Math.min(root.implicitHeight, (root.parent?.height ?? 0) - 2 * Theme.spaceWide)
    implicitHeight: root.implicitHeaderHeight + column.implicitHeight + root.implicitFooterHeight + 2 * root.topPadding
    horizontalPadding: Theme.spaceWide
    verticalPadding: Theme.spaceMedium
    modal: true
    focus: true
    closePolicy: T.Popup.CloseOnEscape
    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }
    background: PopupSurface {}
    header: TextLabel {
        text: root.title
        strong: true
        font.pixelSize: Theme.headingSize
        topPadding: Theme.scaled(20)
        leftPadding: Theme.spaceWide
        rightPadding: Theme.spaceWide
    }
    contentData: ColumnLayout {
        id: column

        anchors.fill: parent
        spacing: Theme.spaceMedium
    }
    footer: Item {
        implicitHeight: Theme.rowHeight + Theme.spaceWide

        Row {
            x: parent.width - width - Theme.spaceWide
            y: Theme.spaceTiny
            spacing: Theme.spaceSmall

            PushButton {
                objectName: "dialogCancel"
                text: root.rejectText
                onClicked: root.reject()
            }
            PushButton {
                objectName: "dialogAccept"
                visible: root.acceptText !== ""
                enabled: root.acceptEnabled
                text: root.acceptText
                primary: true
                destructive: root.destructive
                onClicked: root.accept()
            }
        }
    }
}
