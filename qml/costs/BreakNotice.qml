import QtQuick
import Coppice

// What a cache break's line in the transcript opens to.
Item {
    id: root

    required property SessionViewModel session
    required property int entry

    implicitHeight: detail.implicitHeight + 2 * Theme.spaceSmall

    BreakDetail {
        id: detail

        x: Theme.scaled(20)
        y: Theme.spaceTiny
        width: root.width - x
        inspector: RequestInspector {
            session: root.session
            entry: root.entry
        }
    }
}
