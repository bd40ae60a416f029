pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// The price before the click, above the composer.
ColumnLayout {
    id: root

    required property SessionViewModel session

    // False while another page covers the session.
    readonly property bool onShow: root.parent?.visible ?? false

    visible: price.warning !== "" || price.expiry !== "" || price.toolChange !== "" || price.needsLeave
    spacing: Theme.spaceTiny

    NextPrice {
        id: price

        session: root.session
        active: root.onShow && !root.session.turn.running && !root.session.readOnly
    }

    Lazy {
        Layout.fillWidth: true
        visible: active
        active: price.needsLeave
        sourceComponent: Banner {
            text: qsTr("This model has no known price, so your spending cap cannot be kept.")
            tone: Theme.warning
            iconName: "exclamation-triangle"

            PushButton {
                flat: true
                text: qsTr("Set a price")
                onClicked: Navigation.pageRequested("settings", "models")
            }

            PushButton {
                objectName: "allowUnpriced"
                flat: true
                text: qsTr("Allow in this session")
                onClicked: price.allowUnpriced()
            }
        }
    }

    Lazy {
        Layout.fillWidth: true
        visible: active
        active: price.toolChange !== ""
        sourceComponent: Banner {
            objectName: "toolChange"
            text: price.toolChange
            tone: Theme.accent
            iconName: "clock"

            PushButton {
                objectName: "takeUpTools"
                flat: true
                text: qsTr("Use them now")
                onClicked: price.takeUpTools()
            }
        }
    }

    Lazy {
        Layout.fillWidth: true
        Layout.leftMargin: Theme.spaceMedium
        visible: active
        active: price.warning !== "" || price.expiry !== ""
        sourceComponent: RowLayout {
            spacing: Theme.spaceSmall

            Icon {
                name: price.warning ? "triangle" : "clock"
                size: Theme.smallIconSize
                color: price.warning ? Theme.warning : Theme.textMuted
            }

            TextLabel {
                objectName: "priceHint"
                Layout.fillWidth: true
                text: price.warning || price.expiry
                muted: true
                wrapMode: Text.Wrap
                font.pixelSize: Theme.codeSize
            }

            PushButton {
                flat: true
                text: qsTr("Details")
                onClicked: Navigation.tabRequested("context")
            }
        }
    }
}
