import QtQuick
import Coppice

// How far the next context has come.
StatusPill {
    id: root

    required property ContextState context
    readonly property bool working: root.context.stage === ContextState.Summarising || root.context.stage === ContextState.Warming
    readonly property bool dropped: root.context.stage === ContextState.Dropped
    property bool oldNews: false

    objectName: "rewritePill"
    visible: root.text !== "" && !root.oldNews
    tone: root.working ? Theme.accent : root.dropped ? Theme.warning : Theme.success
    iconName: root.working ? "" : root.dropped ? "exclamation-triangle" : "check2"
    detail: root.context.detail || (root.working ? qsTr("This happens in the background. Carry on.") : "")
    Component.onCompleted: root.oldNews = root.context.stage === ContextState.Applied
    text: {
        switch (root.context.stage) {
        case ContextState.Summarising:
            return qsTr("Summarising");
        case ContextState.Warming:
            return qsTr("Warming the next context");
        case ContextState.Ready:
            return qsTr("Next context ready");
        case ContextState.Applied:
            return qsTr("Context made smaller");
        case ContextState.Dropped:
            return qsTr("Summary dropped");
        default:
            return "";
        }
    }

    Timer {
        interval: 8000
        running: root.visible && root.context.stage === ContextState.Applied
        onTriggered: root.oldNews = true
    }
    Connections {
        function onRewriteChanged(): void {
            root.oldNews = false;
        }

        target: root.context
    }
}
