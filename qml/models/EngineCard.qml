import QtQuick
import QtQuick.Layouts
import Coppice

// The built-in engine: one click to get its model and run it.
Card {
    id: root

    required property EngineControl engine
    required property ModelSelector selector
    property bool isMainAction: true

    implicitHeight: column.implicitHeight + 2 * Theme.spaceLarge

    ColumnLayout {
        id: column

        x: Theme.spaceLarge
        y: Theme.spaceLarge
        width: root.width - 2 * Theme.spaceLarge
        spacing: Theme.spaceSmall

        TextLabel {
            text: qsTr("Run a model on this computer")
            strong: true
        }
        TextLabel {
            Layout.fillWidth: true
            text: root.engine.hasModel ? qsTr("%1 is here. Nothing that you write leaves this computer.").arg(root.engine.modelTitle) : qsTr("Coppice downloads %1 once and runs it with llama.cpp. Nothing that you write leaves this computer.").arg(root.engine.modelTitle)
            muted: true
            wrapMode: Text.Wrap
        }
        SelectableText {
            objectName: "engineProgramFault"
            Layout.fillWidth: true
            visible: text !== "" && text !== root.selector.error
            text: root.engine.programFault
            color: Theme.warning
        }
        ProgressLine {
            Layout.fillWidth: true
            visible: root.engine.progress >= 0
            value: root.engine.progress
        }
        RowLayout {
            Layout.topMargin: Theme.spaceTiny
            visible: root.engine.busy || root.engine.running
            spacing: Theme.spaceSmall

            Spinner {
                visible: root.engine.busy
            }
            TextLabel {
                objectName: "engineStatus"
                Layout.fillWidth: true
                text: root.engine.status
            }
            PushButton {
                objectName: "engineStop"
                text: root.engine.progress >= 0 ? qsTr("Pause") : qsTr("Stop")
                onClicked: root.engine.stop()
            }
        }
        RowLayout {
            Layout.topMargin: Theme.spaceTiny
            visible: !root.engine.busy
            spacing: Theme.spaceSmall

            PushButton {
                objectName: "engineStart"
                primary: root.isMainAction
                iconName: root.engine.hasModel ? "play-fill" : "download"
                text: root.engine.hasModel ? qsTr("Use this model") : qsTr("Download and start")
                onClicked: root.selector.useEngine()
            }
            PushButton {
                text: qsTr("Use a GGUF file…")
                flat: true
                onClicked: chooser.open({})
            }
        }
    }
    DeferredPopup {
        id: chooser

        view: Qt.resolvedUrl("ModelFileDialog.qml")
    }
    Connections {
        function onAccepted(): void {
            root.selector.useFile(chooser.popup.selectedFile);
        }

        target: chooser.popup
    }
}
