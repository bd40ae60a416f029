pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The most pressing of: that the session is locked, that a command failed, and a warning.
Lazy {
    id: root

    required property SessionViewModel session
    required property Workspace workspace
    readonly property TurnState turn: root.session.turn

    active: root.session.readOnly || root.turn.error !== "" || root.turn.warning !== ""
    visible: root.active
    sourceComponent: Banner {
        readonly property bool failed: !root.session.readOnly && root.turn.error !== ""

        objectName: "sessionNotice"
        text: root.session.readOnly ? qsTr("Another Coppice runs this session, so here it can only be read.") : root.turn.error || root.turn.warning
        tone: failed ? Theme.danger : Theme.warning
        iconName: root.session.readOnly ? "lock" : failed ? "x-octagon" : "exclamation-triangle"

        PushButton {
            visible: root.session.readOnly
            text: qsTr("Try again")
            onClicked: root.workspace.openSession(root.session.sessionId, 0)
        }
        IconButton {
            visible: !root.session.readOnly
            text: qsTr("Dismiss")
            iconName: "x-lg"
            iconSize: Theme.smallIconSize
            onClicked: root.turn.dismissNotices()
        }
    }
}
