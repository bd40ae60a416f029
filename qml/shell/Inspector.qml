pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The tabs beside a session.
FocusScope {
    id: root

    required property Shell shell
    readonly property Workspace workspace: root.shell.workspace
    readonly property list<string> tabs: ["tree", "context", "changes"]
    readonly property int current: Math.max(0, root.tabs.indexOf(root.shell.preferences.inspectorTab))

    focus: true

    Rectangle {
        anchors.fill: parent
        color: Theme.panel
    }
    Segments {
        objectName: "inspectorTabs"
        x: Theme.spaceSmall
        y: Math.round((Theme.toolbarHeight - height) / 2)
        labels: [qsTr("Tree"), qsTr("Context"), qsTr("Changes")]
        currentIndex: root.current
        onPicked: index => root.shell.preferences.inspectorTab = root.tabs[index]
    }
    Divider {
        y: Theme.toolbarHeight - 1
        width: root.width
    }
    PerSession {
        workspace: root.workspace

        Lazy {
            id: tab

            required property SessionViewModel modelData
            // In the order of `tabs`.
            readonly property list<Component> panes: [
                Component {
                    TreePane {
                        focus: true
                        session: tab.modelData
                        workspace: root.workspace
                    }
                },
                Component {
                    Deferred {
                        view: Qt.resolvedUrl("../costs/ContextPane.qml")
                        inputs: ({
                                "focus": true,
                                "session": tab.modelData
                            })
                    }
                },
                Component {
                    Deferred {
                        view: Qt.resolvedUrl("../changes/ChangesPane.qml")
                        inputs: ({
                                "focus": true,
                                "session": tab.modelData
                            })
                    }
                }
            ]

            anchors.fill: root
            anchors.topMargin: Theme.toolbarHeight
            focus: true
            sourceComponent: tab.panes[root.current]
        }
    }
}
