pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

Item {
    id: root

    required property Shell shell
    required property AppAction toggleSidebar
    required property AppAction toggleInspector
    readonly property SessionViewModel session: root.shell.page === "" ? root.shell.workspace.current : null

    implicitHeight: Theme.toolbarHeight

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Theme.spaceTiny
        anchors.rightMargin: Theme.spaceTiny
        spacing: Theme.spaceTiny

        IconButton {
            objectName: "toggleSidebar"
            action: root.toggleSidebar
        }
        Lazy {
            visible: active
            active: root.shell.page !== ""
            sourceComponent: PushButton {
                objectName: "leavePage"
                flat: true
                iconName: "arrow-left"
                text: qsTr("Back")
                keys: "Esc"
                onClicked: root.shell.showConversation()
            }
        }
        TextLabel {
            objectName: "sessionTitle"
            Layout.fillWidth: true
            Layout.maximumWidth: Math.ceil(implicitWidth)
            visible: root.session !== null
            text: root.session?.title.replace(/\s+/g, " ") || qsTr("Untitled")
            strong: true
            Accessible.role: Accessible.Heading

            TapHandler {
                onDoubleTapped: root.shell.renameRequested(root.session.sessionId)
            }
        }
        Chip {
            Layout.leftMargin: Theme.spaceTiny
            Layout.maximumWidth: Theme.scaled(160)
            visible: text !== "" && root.width > Theme.scaled(400)
            text: Folders.nameOf(root.session?.folder ?? "")

            Tip {
                text: Folders.shown(root.session?.folder ?? "")
            }
        }
        Item {
            Layout.fillWidth: true
        }
        IconButton {
            objectName: "mainMenu"
            text: qsTr("Menu")
            keys: "F10"
            iconName: "three-dots"
            onClicked: menu.open({})

            DeferredPopup {
                id: menu

                view: Qt.resolvedUrl("MainMenu.qml")
            }
            Shortcut {
                sequence: "F10"
                onActivated: menu.open({})
            }
        }
        IconButton {
            objectName: "toggleInspector"
            visible: enabled
            action: root.toggleInspector
        }
    }
    Divider {
        anchors.bottom: parent.bottom
        width: root.width
    }
}
