pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The sidebar, the middle and the inspector. A side that would crowd the middle folds away, unless it was asked for last.
Item {
    id: root

    required property Shell shell
    readonly property Preferences preferences: root.shell.preferences
    readonly property Item middlePane: middle
    property Item favoured: null
    readonly property bool hasInspector: root.shell.workspace.current !== null && root.shell.page === ""
    // The widths of the three; 0 for a side that is folded. One binding, or a resize would lay the middle out at
    // widths that it never has.
    readonly property vector3d widths: {
        const left = Math.floor(Math.min(Theme.scaled(root.preferences.sidebarWidth), 0.45 * root.width));
        const right = Math.floor(Math.min(Theme.scaled(root.preferences.inspectorWidth), 0.55 * root.width));
        const room = root.width - Theme.scaled(root.shell.page === "settings" ? 760 : 440);
        const favoursLeft = root.preferences.sidebarOpen && root.favoured === sidebar;
        const wantsRight = root.hasInspector && root.preferences.inspectorOpen;
        const shownRight = wantsRight && (root.favoured === inspector || right + (favoursLeft ? left : 0) <= room) ? right : 0;
        const shownLeft = favoursLeft || (root.preferences.sidebarOpen && left + shownRight <= room) ? left : 0;
        return Qt.vector3d(shownLeft, root.width - shownLeft - shownRight, shownRight);
    }

    function showSidebar(shown: bool): void {
        root.favoured = shown ? sidebar : root.favoured;
        root.preferences.sidebarOpen = shown;
        if (!shown)
            Navigation.composerRequested();
    }

    function showInspector(shown: bool): void {
        root.favoured = shown ? inspector : root.favoured;
        root.preferences.inspectorOpen = shown;
        if (!shown)
            Navigation.composerRequested();
    }

    function focusNextPane(step: int): void {
        const panes = Array.of(sidebar, middle, inspector).filter(pane => pane.visible);
        const next = panes[(panes.findIndex(pane => pane.activeFocus) + step + panes.length) % panes.length];
        if (next === middle)
            middle.takeFocus();
        else
            next.forceActiveFocus(Qt.TabFocusReason);
    }

    Sidebar {
        id: sidebar

        width: root.widths.x || Theme.scaled(root.preferences.sidebarWidth)
        height: root.height
        visible: root.widths.x > 0
        shell: root.shell
    }
    MiddlePane {
        id: middle

        x: root.widths.x
        width: root.widths.y
        height: root.height
        focus: true
        shell: root.shell
        toggleSidebar: toggleSidebar
        toggleInspector: toggleInspector
    }
    Lazy {
        id: inspector

        x: root.width - inspector.width
        width: root.widths.z || Theme.scaled(root.preferences.inspectorWidth)
        height: root.height
        visible: root.widths.z > 0
        active: root.widths.z > 0
        sourceComponent: Deferred {
            active: root.shell.hasDrawn
            view: Qt.resolvedUrl("Inspector.qml")
            inputs: ({
                    "shell": root.shell
                })
        }
    }
    PaneHandle {
        objectName: "sidebarHandle"
        edge: sidebar.width - 1
        visible: sidebar.visible
        onDragged: edge => root.preferences.sidebarWidth = Math.max(180, Math.min(edge / Theme.zoom, 480))
    }
    PaneHandle {
        objectName: "inspectorHandle"
        edge: inspector.x
        visible: inspector.visible
        onDragged: edge => root.preferences.inspectorWidth = Math.max(280, Math.min((root.width - edge) / Theme.zoom, 900))
    }

    AppAction {
        id: toggleSidebar

        menu: "View"
        text: sidebar.visible ? qsTr("Hide the sessions") : qsTr("Show the sessions")
        iconName: "layout-sidebar"
        shortcut: "Ctrl+B"
        onTriggered: root.showSidebar(!sidebar.visible)
    }
    AppAction {
        id: toggleInspector

        menu: "View"
        text: inspector.visible ? qsTr("Hide the inspector") : qsTr("Show the inspector")
        iconName: "layout-sidebar-reverse"
        shortcut: "Ctrl+I"
        enabled: root.hasInspector
        onTriggered: root.showInspector(!inspector.visible)
    }
    AppAction {
        menu: "Go"
        text: qsTr("Next pane")
        shortcut: "F6"
        last: true
        onTriggered: root.focusNextPane(1)
    }
    AppAction {
        menu: "Go"
        text: qsTr("Previous pane")
        shortcut: "Shift+F6"
        last: true
        onTriggered: root.focusNextPane(-1)
    }
    Connections {
        function onTabRequested(tab: string): void {
            root.shell.page = "";
            root.preferences.inspectorTab = tab;
            root.showInspector(true);
            inspector.forceActiveFocus();
        }

        target: Navigation
    }
    Connections {
        function onSearchRequested(thisSession: bool): void {
            root.showSidebar(true);
            sidebar.search(thisSession);
        }

        target: root.shell
    }
}
