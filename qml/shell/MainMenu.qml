import QtQuick
import Coppice

// Hangs below the right edge of an IconButton.
PopupMenu {
    id: root

    x: Theme.rowHeight - root.width
    y: Theme.rowHeight + Theme.spaceTiny
    implicitWidth: Theme.scaled(180)
    cascade: true

    ActionMenu {
        name: "Session"
        title: qsTr("Session")
    }
    ActionMenu {
        name: "Conversation"
        title: qsTr("Conversation")
    }
    ActionMenu {
        name: "Branch"
        title: qsTr("Branch")
    }
    ActionMenu {
        name: "Go"
        title: qsTr("Go")
    }
    ActionMenu {
        name: "View"
        title: qsTr("View")
    }
}
