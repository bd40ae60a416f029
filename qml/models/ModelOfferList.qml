pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// Models under the names of their servers.
ScrollList {
    id: root

    required property ModelOffers offers
    // Highlights the row that Enter would take.
    property bool showsCursor: root.activeFocus
    // Qt 6.4 cannot make a section from a bound component, and only a property keeps this one from being collected.
    readonly property Component heading: Qt.createComponent("ModelSection.qml")

    model: root.offers
    reuseItems: true
    section.property: "server"
    section.delegate: root.heading
    Keys.onReturnPressed: root.offers.activate(root.currentIndex)
    delegate: ListRow {
        id: row

        required property int index
        required property string label
        required property string facts
        required property bool failed
        required property bool current

        objectName: "offer:" + row.label
        width: root.width
        focusPolicy: Qt.NoFocus
        text: row.label
        detail: row.facts
        iconName: row.failed ? "exclamation-triangle" : row.current ? "check2" : row.facts ? "dot" : "key"
        highlighted: root.showsCursor && row.index === root.currentIndex
        onClicked: root.offers.activate(row.index)
    }
}
