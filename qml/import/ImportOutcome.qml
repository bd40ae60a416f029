import QtQuick
import Coppice

// What the last import brought, or why it failed.
Banner {
    id: root

    required property LogImport logImport
    property bool offersDetails: true

    objectName: "importOutcome"
    visible: root.text !== "" && !root.logImport.running
    text: root.logImport.outcome
    tone: root.logImport.failed ? Theme.danger : Theme.success
    iconName: root.logImport.failed ? "x-octagon" : "check2"

    PushButton {
        objectName: "importDetails"
        visible: root.offersDetails && root.logImport.problems.length > 0
        text: qsTr("Details")
        flat: true
        onClicked: Navigation.pageRequested("settings", "import")
    }
    PushButton {
        objectName: "importedCosts"
        visible: !root.logImport.failed
        text: qsTr("See the costs")
        onClicked: Navigation.pageRequested("costs", "")
    }
    IconButton {
        text: qsTr("Dismiss")
        iconName: "x-lg"
        iconSize: Theme.smallIconSize
        onClicked: root.logImport.dismissOutcome()
    }
}
