pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// The list of settings pages, beside the one that is chosen.
FocusScope {
    id: root

    required property Shell shell
    readonly property Workspace workspace: root.shell.workspace
    readonly property list<SettingsSection> sections: [
        SettingsSection {
            name: "servers"
            title: qsTr("Servers")
            iconName: "hdd-network"
            page: ServersPage {
                workspace: root.workspace
            }
        },
        SettingsSection {
            name: "models"
            title: qsTr("Models and prices")
            iconName: "cpu"
            page: ModelsPage {
                workspace: root.workspace
            }
        },
        SettingsSection {
            name: "presets"
            title: qsTr("Presets")
            iconName: "sliders"
            page: PresetsPage {
                workspace: root.workspace
            }
        },
        SettingsSection {
            name: "engine"
            title: qsTr("Built-in engine")
            iconName: "lightning-charge"
            page: EnginePage {
                workspace: root.workspace
            }
        },
        SettingsSection {
            name: "context"
            title: qsTr("Context")
            iconName: "diamond"
            page: ContextPage {
                workspace: root.workspace
            }
        },
        SettingsSection {
            name: "tools"
            title: qsTr("Tools")
            iconName: "shield-check"
            page: ToolsPage {
                workspace: root.workspace
            }
        },
        SettingsSection {
            name: "mcp"
            title: qsTr("MCP servers")
            iconName: "plug"
            page: McpPage {
                workspace: root.workspace
            }
        },
        SettingsSection {
            name: "import"
            title: qsTr("Import and backup")
            iconName: "box-arrow-in-down"
            page: ImportPage {
                logImport: root.shell.logImport
                exporter: root.shell.exporter
            }
        },
        SettingsSection {
            name: "appearance"
            title: qsTr("Appearance")
            iconName: "circle-half"
            page: AppearancePage {
                preferences: root.shell.preferences
            }
        }
    ]
    readonly property int current: Math.max(0, Array.from(root.sections).findIndex(section => section.name === root.shell.section))
    readonly property bool narrow: root.width < Theme.scaled(760)
    // On each side, so that in a wide window the list stays beside its page.
    readonly property int spare: Math.max(0, (root.width - Theme.columnWidth - Theme.scaled(260)) / 2)

    function step(by: int): void {
        root.shell.section = root.sections[Math.max(0, Math.min(root.current + by, root.sections.length - 1))].name;
    }

    objectName: "settings"
    focus: true

    ScrollList {
        id: list

        property bool showsCursor: false

        x: Theme.spaceSmall + root.spare
        y: Theme.spaceHuge
        width: Theme.scaled(root.narrow ? 30 : 170)
        height: root.height - list.y
        spacing: Theme.spaceHair
        focus: true
        activeFocusOnTab: true
        model: root.sections.length
        Accessible.name: qsTr("Settings pages")
        onActiveFocusChanged: list.showsCursor = list.showsCursor || !list.activeFocus
        Keys.onUpPressed: root.step(-1)
        Keys.onDownPressed: root.step(1)
        delegate: ListRow {
            id: row

            required property int index

            objectName: "settings:" + root.sections[row.index].name
            width: list.width
            text: root.sections[row.index].title
            iconName: root.sections[row.index].iconName
            highlighted: row.index === root.current
            ringed: row.highlighted && list.activeFocus && list.showsCursor
            focusPolicy: Qt.NoFocus
            onClicked: {
                list.forceActiveFocus();
                list.showsCursor = false;
                root.step(row.index - root.current);
            }

            Tip {
                text: root.narrow ? row.text : ""
            }
        }
    }
    Lazy {
        x: list.x + list.width
        // Up to the window's edge, for the scroll bar. Not by way of `x`, which a resize changes later than the width.
        width: Math.ceil((root.width + Math.min(root.width, Theme.columnWidth + Theme.scaled(260))) / 2) - Theme.spaceSmall - list.width
        height: root.height
        sourceComponent: root.sections[root.current].page
    }
}
