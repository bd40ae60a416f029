import QtQuick
import QtQuick.Templates as T
import Coppice

T.Menu {
    id: root

    implicitWidth: Theme.scaled(240)
    implicitHeight: root.implicitContentHeight + root.topPadding + root.bottomPadding
    margins: Theme.spaceSmall
    padding: Theme.spaceTiny
    overlap: Theme.spaceHair
    delegate: MenuEntry {}
    background: PopupSurface {}
    contentItem: ScrollList {
        implicitHeight: contentHeight
        model: root.contentModel
        currentIndex: root.currentIndex
        interactive: contentHeight > height
    }
}
