import QtQuick
import Coppice

PopupMenu {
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
