import QtQuick
import QtQuick.Layouts
import Coppice

// Shows where a link leads before it opens. Given several, it steps through them.
ModalDialog {
    id: root

    property list<string> links
    property int shown: 0

    function offer(links: var): void {
        root.links = links;
        root.shown = 0;
        root.open();
    }

    objectName: "linkDialog"
    title: !target.openable ? qsTr("This link does not open from here") : qsTr("Open %1?").arg(target.host || qsTr("this link"))
    acceptText: target.openable ? qsTr("Open") : ""
    onAccepted: target.open()

    TextLabel {
        objectName: "linkAddress"
        Layout.fillWidth: true
        text: target.address
        mono: true
        wrapMode: Text.WrapAnywhere
        maximumLineCount: 12
        elide: Text.ElideRight

        LinkTarget {
            id: target

            link: root.links[root.shown] ?? ""
        }
    }
    RowLayout {
        spacing: Theme.spaceSmall

        PushButton {
            text: qsTr("Copy the address")
            iconName: "clipboard"
            onClicked: {
                target.copy();
                root.close();
            }
        }
        PushButton {
            visible: root.links.length > 1
            text: qsTr("Next link")
            onClicked: root.shown = (root.shown + 1) % root.links.length
        }
    }
}
