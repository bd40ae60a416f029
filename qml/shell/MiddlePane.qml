pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The header, and below it a session or a page.
FocusScope {
    id: root

    required property Shell shell
    required property AppAction toggleSidebar
    required property AppAction toggleInspector
    readonly property Workspace workspace: root.shell.workspace

    function takeFocus(): void {
        if (page.active)
            page.forceActiveFocus();
        else
            Navigation.composerRequested();
    }

    HeaderBar {
        id: header

        width: root.width
        shell: root.shell
        toggleSidebar: root.toggleSidebar
        toggleInspector: root.toggleInspector
    }
    Item {
        id: body

        anchors.fill: parent
        anchors.topMargin: header.height
        visible: !page.active

        PerSession {
            workspace: root.workspace

            Deferred {
                required property SessionViewModel modelData

                anchors.fill: body
                view: Qt.resolvedUrl("SessionPage.qml")
                inputs: ({
                        "session": modelData,
                        "shell": root.shell
                    })
            }
        }
        Lazy {
            anchors.fill: parent
            active: root.workspace.wantedSession === 0
            sourceComponent: Deferred {
                view: Qt.resolvedUrl("WelcomePage.qml")
                inputs: ({
                        "shell": root.shell
                    })
            }
        }
        Lazy {
            anchors.fill: parent
            active: root.workspace.wantedSession !== 0 && root.workspace.current === null
            sourceComponent: EmptyState {
                objectName: "opening"
                failed: root.workspace.openError !== ""
                text: root.workspace.openError || qsTr("Opening…")
                actionText: failed ? qsTr("Try again") : ""
                onTriggered: root.workspace.openSession(root.workspace.wantedSession, 0)
            }
        }
    }
    Lazy {
        id: page

        anchors.fill: body
        active: root.shell.page !== ""
        onLoaded: page.forceActiveFocus()
        Keys.onEscapePressed: root.shell.showConversation()
        sourceComponent: Deferred {
            view: Qt.resolvedUrl("Pages.qml")
            inputs: ({
                    "shell": root.shell
                })
        }
    }
}
