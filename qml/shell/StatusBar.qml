pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// How full the context is, what the session has cost, and what it is doing.
Rectangle {
    id: root

    required property Workspace workspace

    implicitHeight: Theme.rowHeight + 2 * Theme.spaceHair + 1
    visible: root.workspace.current !== null
    color: Theme.panel

    Divider {
        width: root.width
    }
    PerSession {
        workspace: root.workspace

        RowLayout {
            id: row

            required property SessionViewModel modelData

            anchors.fill: root
            anchors.topMargin: 1
            anchors.leftMargin: Theme.spaceSmall
            anchors.rightMargin: Theme.spaceMedium
            spacing: Theme.spaceSmall

            FillGauge {
                context: row.modelData.context
            }
            CostStatus {
                visible: root.width > Theme.scaled(700)
                session: row.modelData
            }
            Item {
                Layout.fillWidth: true
            }
            RewritePill {
                context: row.modelData.context
            }
            TurnPill {
                Layout.fillWidth: true
                turn: row.modelData.turn
                showsFigures: root.width > Theme.scaled(700)
            }
        }
    }
}
