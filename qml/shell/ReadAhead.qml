import QtQuick
import Coppice

// Has QML's own thread load the deferred views: those of the first frame while the window is made, the others after it.
Timer {
    id: root

    required property Workspace workspace
    readonly property var sessionViews: ["SessionPage.qml", "../transcript/TranscriptPane.qml", "Inspector.qml", "SessionStatus.qml"]
    readonly property var welcomeViews: ["WelcomePage.qml", "../models/FirstModels.qml"]
    property list<Component> held: root.load(root.workspace.wantedSession === 0 ? root.welcomeViews : root.sessionViews)

    function load(views: var): var {
        return views.map(view => Qt.createComponent(view, Component.Asynchronous));
    }

    interval: 500
    running: true
    onTriggered: root.held = root.load(root.sessionViews.concat(root.welcomeViews))
}
