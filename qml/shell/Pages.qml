pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The page that stands in place of the session.
Lazy {
    id: root

    required property Shell shell
    readonly property Component costs: CostsPage {
        workspace: root.shell.workspace
    }
    readonly property Component settings: SettingsFrame {
        shell: root.shell
    }

    focus: true
    onLoaded: (root.item as Item).focus = true // or the page that was left would keep it
    sourceComponent: root.shell.page === "costs" ? root.costs : root.shell.page === "settings" ? root.settings : null
}
