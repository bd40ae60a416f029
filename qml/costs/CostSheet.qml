pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Coppice

// One table of a report. Where it is too wide, the figures in the middle give way.
ColumnLayout {
    id: root

    required property SheetModel sheet
    // The width of each column; 0 for one that is left out.
    readonly property list<real> widths: {
        const character = Theme.codeSize * 0.6;
        const widths = Array.from(root.sheet.headings, (heading, column) => Math.ceil(root.sheet.lengthOf(column) * character) + Theme.spaceLarge);
        const texts = widths.splice(0, root.sheet.textColumns).map(width => Math.min(width, Theme.scaled(240)));
        const sum = list => list.reduce((total, width) => total + width, 0);
        const wanted = sum(texts.map(width => Math.min(width, Theme.scaled(130))));
        for (let column = widths.length - 3; column >= 0 && wanted + sum(widths) > root.width; --column)
            widths[column] = 0;
        // With room to spare, the figures stand further apart.
        const air = Math.floor(Math.max(0, Math.min(Theme.spaceWide, (root.width - sum(widths) - 1.5 * sum(texts)) / widths.length)));
        const figures = widths.map(width => width > 0 ? width + air : 0);
        return texts.map(width => Math.floor(width * (root.width - sum(figures)) / sum(texts))).concat(figures);
    }

    signal opened(session: int, entry: int)

    component Cells: Row {
        id: cells

        required property list<string> texts
        required property list<real> widths
        required property int textColumns
        property bool heading: false
        property bool strong: false

        Repeater {
            model: cells.widths.length

            TextLabel {
                required property int index
                readonly property bool number: index >= cells.textColumns

                visible: width > 0
                width: cells.widths[index] ?? 0
                height: Theme.rowHeight
                leftPadding: number ? 0 : Theme.spaceSmall
                rightPadding: Theme.spaceSmall
                horizontalAlignment: number ? Text.AlignRight : Text.AlignLeft
                text: (cells.texts[index] ?? "").replace(/\s+/g, " ")
                mono: number && !cells.heading
                muted: cells.heading
                strong: cells.strong
                font.pixelSize: cells.heading || number ? Theme.codeSize : Theme.controlSize
            }
        }
    }

    spacing: 0

    Item {
        Layout.fillWidth: true
        implicitHeight: Theme.rowHeight

        Cells {
            texts: Array.from(root.sheet.headings)
            widths: root.widths
            textColumns: root.sheet.textColumns
            heading: true
        }
    }

    Divider {
        Layout.fillWidth: true
    }

    Repeater {
        model: root.sheet

        ListRow {
            id: row

            required property list<string> cells
            required property int session
            required property int entry

            objectName: "sheetRow"
            Layout.fillWidth: true
            implicitWidth: 0
            horizontalPadding: 0
            text: Array.from(row.cells).join(", ")
            hoverEnabled: row.session > 0
            down: row.pressed && row.session > 0
            focusPolicy: row.session > 0 ? Qt.TabFocus : Qt.NoFocus
            Keys.onReturnPressed: row.clicked()
            onClicked: if (row.session > 0)
                root.opened(row.session, row.entry)

            contentItem: Cells {
                texts: row.cells
                widths: root.widths
                textColumns: root.sheet.textColumns
            }

            HoverHandler {
                cursorShape: row.session > 0 ? Qt.PointingHandCursor : Qt.ArrowCursor
            }
        }
    }

    PushButton {
        visible: root.sheet.hiddenRows > 0
        flat: true
        text: qsTr("Show more (%1 left)").arg(root.sheet.hiddenRows)
        onClicked: root.sheet.showMore()
    }

    Divider {
        Layout.fillWidth: true
    }

    Item {
        Layout.fillWidth: true
        visible: root.sheet.total.length > 0
        implicitHeight: Theme.rowHeight

        Cells {
            texts: Array.from(root.sheet.total)
            widths: root.widths
            textColumns: root.sheet.textColumns
            strong: true
        }
    }
}
