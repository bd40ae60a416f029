pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The strip below the panes, while a session is on show.
Rectangle {
    id: root

    required property Workspace workspace
    required property bool filled

    implicitHeight: Theme.rowHeight + 2 * Theme.spaceHair + 1
    visible: root.workspace.current !== null
    color: Theme.panel

    Divider {
        width: root.width
    }
    PerSession {
        workspace: root.workspace

        Deferred {
            required property SessionViewModel modelData

            anchors.fill: root
            anchors.topMargin: 1
            anchors.leftMargin: Theme.spaceSmall
            anchors.rightMargin: Theme.spaceMedium
            focus: false
            active: root.filled
            view: Qt.resolvedUrl("SessionStatus.qml")
            inputs: ({
                    "session": modelData
                })
        }
    }
}
