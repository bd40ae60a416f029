pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// The sessions, or while something is typed in the search field, the hits.
FocusScope {
    id: root

    required property Shell shell
    readonly property SessionListModel sessions: root.shell.sessions
    property bool searchesThisSession: false

    function search(thisSession: bool): void {
        root.searchesThisSession = thisSession;
        field.selectAll();
        field.forceActiveFocus();
    }

    objectName: "sidebar"

    Rectangle {
        anchors.fill: parent
        color: Theme.panel
    }
    ColumnLayout {
        anchors.fill: parent
        anchors.margins: Theme.spaceSmall
        anchors.topMargin: Theme.spaceTiny
        spacing: Theme.spaceTiny

        RowLayout {
            spacing: 0

            TextLabel {
                Layout.fillWidth: true
                leftPadding: Theme.spaceSmall
                text: root.sessions.archived ? qsTr("Archive") : qsTr("Sessions")
                strong: true
                Accessible.role: Accessible.Heading
            }
            IconButton {
                objectName: "groupByProject"
                text: checked ? qsTr("Group by date") : qsTr("Group by project")
                iconName: "folder2"
                checked: root.shell.preferences.groupByProject
                onClicked: root.shell.preferences.groupByProject = !root.shell.preferences.groupByProject
            }
            IconButton {
                objectName: "showArchive"
                text: checked ? qsTr("Leave the archive") : qsTr("Show the archive")
                iconName: "archive"
                checked: root.sessions.archived
                onClicked: root.sessions.archived = !root.sessions.archived
            }
            IconButton {
                objectName: "newSession"
                text: qsTr("New session")
                iconName: "pencil-square"
                keys: "Ctrl+N"
                onClicked: root.shell.startAfresh()
            }
        }
        LineField {
            id: field

            objectName: "searchField"
            Layout.fillWidth: true
            Layout.topMargin: Theme.spaceTiny
            Layout.bottomMargin: Theme.spaceTiny
            rightPadding: Theme.rowHeight
            iconName: "search"
            placeholderText: root.searchesThisSession ? qsTr("Search this session") : qsTr("Search")
            background: Rectangle {
                radius: Theme.radius
                color: Theme.canvas
                border.width: field.activeFocus ? 2 : 1
                border.color: field.activeFocus ? Theme.accent : Theme.divider
            }
            onAccepted: (hits.item as SearchHits)?.openCurrent()
            onActiveFocusChanged: root.searchesThisSession = root.searchesThisSession && (field.activeFocus || hits.active)
            Keys.onUpPressed: (hits.item as SearchHits)?.step(-1)
            Keys.onDownPressed: hits.active ? (hits.item as SearchHits).step(1) : list.forceActiveFocus()
            Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape
            Keys.onEscapePressed: {
                field.clear();
                Navigation.composerRequested();
            }

            Lazy {
                anchors.right: parent.right
                visible: active
                active: field.length > 0
                sourceComponent: IconButton {
                    text: qsTr("Clear the search")
                    iconName: "x"
                    background: null
                    focusPolicy: Qt.NoFocus
                    onClicked: field.clear()
                }
            }
        }
        SessionList {
            id: list

            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.rightMargin: -Theme.spaceSmall // for the scroll bar
            visible: !hits.active
            focus: true
            shell: root.shell
        }
        Lazy {
            id: hits

            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.rightMargin: -Theme.spaceSmall
            visible: hits.active
            active: field.text.trim() !== ""
            sourceComponent: SearchHits {
                workspace: root.shell.workspace
                text: field.text
                thisSession: root.searchesThisSession
                onScopePicked: thisSession => root.searchesThisSession = thisSession
            }
        }
        Divider {
            Layout.fillWidth: true
            Layout.margins: -Theme.spaceSmall
            Layout.topMargin: -Theme.spaceTiny
            Layout.bottomMargin: Theme.spaceTiny
        }
        ListRow {
            objectName: "openCosts"
            Layout.fillWidth: true
            text: qsTr("Costs")
            iconName: "bar-chart"
            focusPolicy: Qt.TabFocus
            highlighted: root.shell.page === "costs"
            onClicked: Navigation.pageRequested("costs", "")
        }
        ListRow {
            objectName: "openSettings"
            Layout.fillWidth: true
            Layout.topMargin: -Theme.spaceHair
            text: qsTr("Settings")
            iconName: "gear"
            focusPolicy: Qt.TabFocus
            highlighted: root.shell.page === "settings"
            onClicked: Navigation.pageRequested("settings", "")
        }
    }
}
