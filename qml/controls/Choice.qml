pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Coppice

// A drop-down list.
T.ComboBox {
    id: root

    implicitWidth: Theme.scaled(180)
    implicitHeight: Theme.rowHeight
    leftPadding: Theme.spaceSmall
    rightPadding: Theme.spaceWide
    hoverEnabled: true
    background: FieldFrame {
        focused: root.visualFocus
    }
    contentItem: TextLabel {
        text: root.displayText
    }
    indicator: Icon {
        x: root.width - width - Theme.spaceSmall
        anchors.verticalCenter: parent.verticalCenter
        name: "chevron-down"
        size: Theme.scaled(10)
    }
    delegate: ListRow {
        required property int index

        width: ListView.view.width
        text: root.count > 0 ? root.textAt(index) : ""
        highlighted: root.highlightedIndex === index
    }
    popup: T.Popup {
        y: root.height + Theme.spaceTiny
        width: root.width
        height: Math.min(root.count, 10) * Theme.rowHeight + 2 * Theme.spaceTiny
        margins: Theme.spaceSmall
        padding: Theme.spaceTiny
        background: PopupSurface {}
        contentItem: ScrollList {
            model: root.delegateModel
            currentIndex: root.highlightedIndex
        }
    }
}
