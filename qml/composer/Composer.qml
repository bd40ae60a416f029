pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Coppice

// The message box. Its children, such as the model's button, stand in the row below the text.
Rectangle {
    id: root

    default property alias buttons: extras.data
    required property Draft draft
    required property string folder
    required property bool canSend
    // One of the two: a session, or the model of one that is yet to start.
    property SessionViewModel session: null
    property ModelChoice choice: null
    property int leastLines: 1
    readonly property bool running: root.session?.turn.running ?? false

    signal sendRequested(steers: bool)

    function submit(steers: bool): void {
        if (!completions.runCommand() && root.canSend && root.draft.sendable)
            root.sendRequested(steers && root.running);
    }

    function takeFocus(): void {
        if (root.visible)
            field.forceActiveFocus();
    }

    implicitHeight: column.implicitHeight + 2 * column.y
    radius: Theme.popupRadius
    color: drop.containsDrag ? Theme.wash(Theme.accent) : Theme.canvas
    border.color: field.activeFocus || drop.containsDrag ? Theme.accent : Theme.outline
    // Someone who steps through search hits keeps the keyboard.
    Component.onCompleted: {
        if (root.Window.activeFocusItem?.objectName !== "searchField")
            root.takeFocus();
    }

    // Not plain children, since those go into the row.
    data: [
        ColumnLayout {
            id: column

            x: Theme.scaled(6)
            y: Theme.scaled(6)
            width: root.width - 2 * column.x
            spacing: 0

            Lazy {
                Layout.fillWidth: true
                Layout.margins: Theme.spaceTiny
                visible: active
                active: root.draft.hasAttachments
                sourceComponent: AttachmentList {
                    draft: root.draft
                }
            }
            Flickable {
                Layout.fillWidth: true
                Layout.preferredHeight: Math.max(root.leastLines * Theme.scaled(17) + 2 * field.padding, Math.min(field.implicitHeight, 0.35 * root.Window.height))
                clip: true
                boundsBehavior: Flickable.StopAtBounds
                T.ScrollBar.vertical: ThinScrollBar {}
                T.TextArea.flickable: ComposerField {
                    id: field

                    draft: root.draft
                    session: root.session
                    completions: completions
                    placeholderText: root.running ? qsTr("Steer with Enter, or queue for later with Alt+Enter") : root.folder ? qsTr("Message, @file or /command") : qsTr("Message or /command")
                    onSubmitted: steers => root.submit(steers)
                }
            }
            FitWarning {
                Layout.fillWidth: true
                draft: root.draft
                session: root.session
                choice: root.choice
            }
            RowLayout {
                spacing: Theme.spaceHair

                IconButton {
                    objectName: "attach"
                    action: attach
                }
                RowLayout {
                    id: extras

                    spacing: Theme.spaceHair
                }
                Item {
                    Layout.fillWidth: true
                }
                Lazy {
                    visible: active
                    active: root.running
                    sourceComponent: PushButton {
                        objectName: "stop"
                        text: qsTr("Stop")
                        keys: "Esc"
                        onClicked: root.session.stop()
                    }
                }
                PushButton {
                    objectName: "send"
                    Layout.leftMargin: Theme.spaceHair
                    visible: !root.running || root.draft.sendable
                    enabled: root.canSend && root.draft.sendable
                    primary: true
                    text: root.running ? qsTr("Steer") : qsTr("Send")
                    onClicked: root.submit(true)
                }
            }
        },
        Completions {
            id: completions

            parent: root
            field: field
            folder: root.folder
        },
        DropArea {
            id: drop

            anchors.fill: parent
            onDropped: event => event.hasUrls ? root.draft.attachFiles(event.urls) : field.insert(field.cursorPosition, event.text)
        },
        AppAction {
            id: attach

            menu: "Conversation"
            text: qsTr("Attach files…")
            iconName: "paperclip"
            slash: "attach"
            onTriggered: files.open({ draft: root.draft, folder: root.folder })
        },
        DeferredPopup {
            id: files

            view: Qt.resolvedUrl("AttachDialog.qml")
        },
        Connections {
            function onComposerRequested(): void {
                root.takeFocus();
            }

            target: Navigation
        }
    ]
}
