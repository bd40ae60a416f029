pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// Asks in which format a session is to be exported.
ModalDialog {
    id: root

    required property RecordList formats

    signal picked(format: string)

    title: qsTr("Export with all its branches")

    Repeater {
        model: root.formats

        ListRow {
            id: choice

            required property int index
            required property string format
            required property string label
            required property string purpose

            objectName: `exportAs-${choice.format}`
            Layout.fillWidth: true
            Layout.leftMargin: -Theme.spaceSmall
            Layout.rightMargin: -Theme.spaceSmall
            Layout.topMargin: choice.index > 0 ? -Theme.spaceSmall : 0
            verticalPadding: Theme.spaceSmall
            focusPolicy: Qt.StrongFocus
            focus: choice.index === 0
            text: choice.label
            contentItem: SettingRow {
                label: choice.label
                description: choice.purpose

                Icon {
                    name: "chevron-right"
                    size: Theme.smallIconSize
                }
            }
            Keys.onUpPressed: choice.nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)
            Keys.onDownPressed: choice.nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
            Keys.onReturnPressed: choice.clicked()
            onClicked: {
                root.accept();
                root.picked(choice.format);
            }
        }
    }
}
