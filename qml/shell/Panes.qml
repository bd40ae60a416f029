pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The sidebar, the middle and the inspector. A side that would crowd the middle folds away, unless it was asked for last.
Item {
    id: root

    required property Shell shell
    readonly property Preferences preferences: root.shell.preferences
    property Item favoured: null
    readonly property int sidebarWidth: Math.min(Theme.scaled(root.preferences.sidebarWidth), 0.45 * root.width)
    readonly property int inspectorWidth: Math.min(Theme.scaled(root.preferences.inspectorWidth), 0.55 * root.width)
    readonly property bool hasInspector: root.shell.workspace.current !== null && root.shell.page === ""
    readonly property bool wantsInspector: root.hasInspector && root.preferences.inspectorOpen
    readonly property int room: root.width - Theme.scaled(root.shell.page === "settings" ? 760 : 440)
    readonly property bool favoursSidebar: root.preferences.sidebarOpen && root.favoured === sidebar
    readonly property bool showsInspector: root.wantsInspector && (root.favoured === inspector || root.inspectorWidth + (root.favoursSidebar ? root.sidebarWidth : 0) <= root.room)
    readonly property bool showsSidebar: root.favoursSidebar || (root.preferences.sidebarOpen && root.sidebarWidth + (root.showsInspector ? root.inspectorWidth : 0) <= root.room)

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

        width: root.sidebarWidth
        height: root.height
        visible: root.showsSidebar
        shell: root.shell
    }
    MiddlePane {
        id: middle

        x: sidebar.visible ? sidebar.width : 0
        width: (inspector.visible ? inspector.x : root.width) - middle.x
        height: root.height
        focus: true
        shell: root.shell
        toggleSidebar: toggleSidebar
        toggleInspector: toggleInspector
    }
    Lazy {
        id: inspector

        x: root.width - inspector.width
        width: root.inspectorWidth
        height: root.height
        visible: root.showsInspector
        active: root.showsInspector
        sourceComponent: Deferred {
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
        onTriggered: root.focusNextPane(1)
    }
    AppAction {
        menu: "Go"
        text: qsTr("Previous pane")
        shortcut: "Shift+F6"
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
