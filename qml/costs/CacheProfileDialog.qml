pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Coppice

// How the session's server caches, and how that is known.
ModalDialog {
    id: root

    required property SessionViewModel session
    readonly property ServerProfile profile: ServerProfile {
        session: root.session
    }

    title: qsTr("Cache profile")
    preferredWidth: Theme.scaled(520)

    TextLabel {
        Layout.fillWidth: true
        text: root.profile.error || root.profile.server
        muted: true
        wrapMode: Text.Wrap
    }

    Repeater {
        model: root.profile.traits

        SettingRow {
            id: trait

            required property string value
            required property string evidence
            required label

            description: trait.evidence

            TextLabel {
                text: trait.value
                strong: true
            }
        }
    }

    RowLayout {
        spacing: Theme.spaceSmall

        PushButton {
            objectName: "forgetProfile"
            text: qsTr("Forget what was observed")
            onClicked: root.profile.forget()
        }

        PushButton {
            text: qsTr("Override…")
            onClicked: {
                Navigation.pageRequested("settings", "context");
                root.close();
            }
        }
    }
}
