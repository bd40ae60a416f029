import QtQuick
import QtQuick.Layouts
import Coppice

// Says beforehand that the model will not get the message as it stands.
RowLayout {
    id: root

    required property Draft draft
    required property SessionViewModel session
    required property ModelChoice choice

    visible: fit.warning !== ""
    spacing: Theme.spaceSmall

    DraftFit {
        id: fit

        draft: root.draft
        session: root.session
        choice: root.choice
    }
    Icon {
        Layout.leftMargin: Theme.spaceSmall
        name: "exclamation-triangle"
        size: Theme.smallIconSize
        color: Theme.warning
    }
    TextLabel {
        objectName: "fitWarning"
        Layout.fillWidth: true
        Layout.topMargin: Theme.spaceTiny
        Layout.bottomMargin: Theme.spaceTiny
        text: fit.warning
        color: Theme.warning
        wrapMode: Text.Wrap
        font.pixelSize: Theme.codeSize
    }
}
