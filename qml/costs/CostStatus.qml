import QtQuick
import Coppice

// The session's hit rate and cost, for the status bar. One opens the server's cache profile, the other the Costs page.
Row {
    id: root

    required property SessionViewModel session

    SessionCost {
        id: totals

        session: root.session
    }

    PushButton {
        objectName: "hitRate"
        flat: true
        quiet: true
        text: qsTr("cache %1").arg(totals.hitRate || "–")
        Accessible.description: qsTr("Shows the server's cache profile")
        onClicked: profile.open({ session: root.session })

        Tip {
            text: qsTr("The share of prompt tokens that were read from the cache. Click for the server's cache profile.")
        }
    }

    PushButton {
        objectName: "sessionCost"
        visible: totals.cost !== ""
        flat: true
        quiet: true
        text: totals.cost
        Accessible.description: totals.detail
        onClicked: Navigation.pageRequested("costs", "")

        Tip {
            text: totals.detail
        }
    }

    DeferredPopup {
        id: profile

        view: Qt.resolvedUrl("CacheProfileDialog.qml")
    }
}
