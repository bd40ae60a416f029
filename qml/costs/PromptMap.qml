pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Coppice

// The prompt from its first token to its last, in equal cells. The list below it says the same for the keyboard.
ColumnLayout {
    id: root

    required property RequestInspector inspector

    signal picked(part: int)

    function iconOf(form: string): string {
        if (form === "")
            return "";
        return form === "summary" ? "diamond-fill" : form === "spilled" ? "box-arrow-up-right" : "scissors";
    }

    spacing: Theme.spaceTiny

    Item {
        id: grid

        readonly property int columns: 24
        readonly property real step: (grid.width + 1) / grid.columns

        Layout.fillWidth: true
        implicitHeight: Theme.spaceMedium * Math.ceil(root.inspector.cells.count / grid.columns)
        Accessible.role: Accessible.Chart
        Accessible.name: qsTr("Map of the prompt")

        Repeater {
            model: root.inspector.cells

            Rectangle {
                id: cell

                required property int index
                required property bool cached
                required property string form
                required property string name
                required property int part
                readonly property int column: cell.index % grid.columns

                x: Math.round(cell.column * grid.step)
                y: Math.floor(cell.index / grid.columns) * Theme.spaceMedium
                width: Math.round((cell.column + 1) * grid.step) - cell.x - 1
                height: Theme.spaceMedium - 1
                radius: 1
                color: cell.cached ? Theme.successFill : Theme.accentFill

                Icon {
                    anchors.centerIn: parent
                    name: root.iconOf(cell.form)
                    size: Theme.spaceSmall
                    color: Theme.canvas
                }

                TapHandler {
                    onTapped: root.picked(cell.part)
                }

                Tip {
                    text: cell.form ? `${cell.name}, ${cell.form}` : cell.name
                }
            }
        }
    }

    Flow {
        Layout.fillWidth: true
        spacing: Theme.spaceSmall

        Swatch {
            text: qsTr("cached")
            tone: Theme.successFill
        }

        Swatch {
            text: qsTr("new")
            tone: Theme.accentFill
        }

        Repeater {
            model: ["summary", "pruned", "spilled"]

            Swatch {
                required property string modelData

                text: modelData
                tone: Theme.text
                iconName: root.iconOf(modelData)
            }
        }
    }
}
