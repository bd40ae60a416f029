pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// A session, below the heading of the group that it may begin.
Item {
    id: root

    required property int sessionId
    required property string title
    required property string heading
    required property string detail
    required property bool pinned
    required property int mark
    property bool highlighted: false
    property bool ringed: false
    readonly property string markText: root.mark === Attention.Nothing ? "" : [qsTr("Working"), qsTr("Needs your approval"), qsTr("Finished"), qsTr("Failed")][root.mark - 1]
    readonly property bool offersMenu: row.hovered || root.ringed

    signal clicked
    signal menuRequested

    implicitHeight: row.y + row.height + 1

    Lazy {
        x: Theme.spaceSmall
        y: Theme.spaceSmall
        width: root.width - 2 * Theme.spaceSmall
        height: Theme.spaceWide
        active: root.heading !== ""
        sourceComponent: SectionLabel {
            text: root.heading
        }
    }
    ListRow {
        id: row

        objectName: "session:" + root.sessionId
        y: root.heading ? Theme.spaceHuge : 0
        width: root.width
        height: Theme.rowHeight
        rightPadding: Theme.spaceSmall + (trailer.active ? Theme.scaled(20) : 0)
        text: root.title
        highlighted: root.highlighted
        ringed: root.ringed
        Accessible.description: root.markText
        onClicked: root.clicked()
        contentItem: TextLabel {
            text: root.title
            strong: root.mark >= Attention.NeedsApproval
        }

        // With a TapHandler, Qt 6.4 would take the right button for a click on the row as well.
        MouseArea {
            anchors.fill: parent
            acceptedButtons: Qt.RightButton
            onClicked: root.menuRequested()
        }
        Lazy {
            id: trailer

            anchors.fill: parent
            active: root.offersMenu || root.mark !== Attention.Nothing
            sourceComponent: Item {
                Tip {
                    text: Array.of(root.title, root.detail, root.markText).filter(line => line).join("\n")
                    shown: row.hovered && (row.implicitContentWidth > row.availableWidth || root.detail !== "" || root.markText !== "")
                }
                IconButton {
                    id: more

                    objectName: "sessionMenu"
                    anchors.right: parent.right
                    visible: root.offersMenu
                    text: qsTr("More")
                    iconName: "three-dots"
                    background: null
                    focusPolicy: Qt.NoFocus
                    onClicked: root.menuRequested()
                }
                Spinner {
                    anchors.centerIn: more
                    visible: !root.offersMenu && root.mark === Attention.Working
                }
                Icon {
                    anchors.centerIn: more
                    visible: !root.offersMenu && root.mark >= Attention.NeedsApproval
                    size: Theme.smallIconSize
                    name: root.mark === Attention.Failed ? "x-octagon-fill" : root.mark === Attention.Finished ? "check-circle-fill" : "hand-index-fill"
                    color: root.mark === Attention.Failed ? Theme.danger : root.mark === Attention.Finished ? Theme.success : Theme.warning
                }
            }
        }
    }
}
