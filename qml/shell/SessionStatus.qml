pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// How full the context is, what the session has cost, and what it is doing.
RowLayout {
    id: root

    required property SessionViewModel session
    readonly property bool roomy: root.Window.width > Theme.scaled(700)

    spacing: Theme.spaceSmall

    FillGauge {
        context: root.session.context
    }
    CostStatus {
        visible: root.roomy
        session: root.session
    }
    Item {
        Layout.fillWidth: true
    }
    // With three pills in a narrow window, this one gives way, and so do the turn's figures.
    Lazy {
        Layout.fillWidth: true
        Layout.maximumWidth: implicitWidth
        visible: active
        active: root.session.context.carrying
        sourceComponent: StatusPill {
            objectName: "carryingPill"
            text: qsTr("Summarising the branch you left")
            detail: qsTr("This happens in the background, and the summary joins this branch when it is written. Carry on.")
        }
    }
    RewritePill {
        context: root.session.context
    }
    TurnPill {
        Layout.fillWidth: showsFigures
        turn: root.session.turn
        showsFigures: root.roomy && (!root.session.context.carrying || root.Window.width > Theme.scaled(1200))
    }
}
