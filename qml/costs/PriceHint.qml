import QtQuick
import QtQuick.Layouts
import Coppice

// The price before the click, above the composer.
ColumnLayout {
    id: root

    required property SessionViewModel session

    visible: price.warning !== "" || price.expiry !== "" || price.needsLeave
    spacing: Theme.spaceTiny

    NextPrice {
        id: price

        session: root.session
        active: !root.session.turn.running
    }

    Banner {
        Layout.fillWidth: true
        visible: price.needsLeave
        text: qsTr("This model has no known price, so your spending cap cannot be kept.")
        tone: Theme.warning
        iconName: "exclamation-triangle"

        PushButton {
            flat: true
            text: qsTr("Set a price")
            onClicked: Navigation.pageRequested("settings", "costs")
        }

        PushButton {
            objectName: "allowUnpriced"
            flat: true
            text: qsTr("Allow in this session")
            onClicked: price.allowUnpriced()
        }
    }

    RowLayout {
        Layout.leftMargin: Theme.spaceMedium
        visible: price.warning !== "" || price.expiry !== ""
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
