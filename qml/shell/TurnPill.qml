import QtQuick
import Coppice

// What the turn is doing, or how the last one went.
StatusPill {
    id: root

    required property TurnState turn

    objectName: "turnPill"
    visible: root.turn.running || (root.showsFigures && root.figures !== "")
    text: root.turn.running ? root.turn.description : qsTr("Last turn")
    detail: root.turn.detail
    tone: root.turn.awaitingApproval ? Theme.warning : root.turn.running ? Theme.accent : Theme.textMuted
    iconName: root.turn.awaitingApproval ? "hand-index" : root.turn.running ? "" : "clock"
    Component.onCompleted: root.figures = root.turn.figures()

    Timer {
        interval: 250
        repeat: true
        running: root.turn.running
        onRunningChanged: root.figures = root.turn.figures()
        onTriggered: root.figures = root.turn.figures()
    }
}
