pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Coppice

// Offers the files for an @ and the commands for a slash. The field keeps the keyboard, and calls these functions.
T.Popup {
    id: root

    required property AreaField field
    required property string folder
    // From the last space to the caret.
    property string word
    property bool dismissed: false
    property int current: 0
    readonly property bool isCommand: root.word.startsWith("/") && root.word.length === root.field.length
    // Not a list property: it would have the rows made anew for every element, each time an action comes or goes.
    readonly property var commands: root.isCommand ? Actions.slashed(root.word.slice(1)) : []
    readonly property int count: root.isCommand ? root.commands.length : finder.paths.length

    function follow(): void {
        const caret = root.field.cursorPosition;
        root.word = root.field.getText(Math.max(0, caret - 200), caret).split(/\s/).pop();
    }

    function step(by: int): bool {
        if (root.visible)
            root.current = (root.current + by + root.count) % root.count;
        return root.visible;
    }

    function dismiss(): bool {
        const wasShown = root.visible;
        root.dismissed = true;
        return wasShown;
    }

    // Puts the current row in place of the word.
    function choose(runsCommand: bool): bool {
        if (!root.visible)
            return false;
        const row = root.current;
        const command = root.isCommand ? root.commands[row] as AppAction : null;
        const path = finder.paths[row] ?? "";
        const start = root.field.cursorPosition - root.word.length;
        root.field.remove(start, root.field.cursorPosition);
        root.field.insert(start, command ? `/${command.slash} ` : path.includes(" ") ? `@"${path}" ` : `@${path} `);
        if (command && runsCommand)
            root.runCommand();
        return true;
    }

    // False unless the text names a command: "/etc is full" is a message.
    function runCommand(): bool {
        const typed = /^\/(\S+)\s*([\s\S]*)$/.exec(root.field.text);
        const command = typed ? Actions.slashed(typed[1]).find(action => action.slash === typed[1]) as AppAction : null;
        if (!command || (typed[2] && !command.argumentHint))
            return false;
        if (!command.enabled) {
            Navigation.toast(qsTr("/%1 cannot be used just now.").arg(command.slash));
            return true;
        }
        root.field.clear();
        command.argument = typed[2].trim();
        command.trigger();
        command.argument = "";
        return true;
    }

    y: -root.height - Theme.spaceTiny
    width: root.parent?.width ?? 0
    height: Math.min(root.count, 8) * Theme.rowHeight + 2 * Theme.spaceTiny
    margins: Theme.spaceTiny
    padding: Theme.spaceTiny
    visible: root.count > 0 && !root.dismissed && root.field.activeFocus
    closePolicy: T.Popup.NoAutoClose
    onWordChanged: {
        root.dismissed = false;
        root.current = 0;
    }
    onCountChanged: root.current = 0

    Lazy {
        anchors.fill: parent
        anchors.margins: -root.padding
        active: root.visible
        sourceComponent: PopupSurface {
            ScrollList {
                id: list

                objectName: "completions"
                anchors.fill: parent
                anchors.margins: root.padding
                model: root.count
                currentIndex: root.current
                Accessible.name: root.isCommand ? qsTr("Commands") : qsTr("Files")
                delegate: ListRow {
                    id: row

                    required property int index
                    readonly property AppAction command: root.commands[row.index] as AppAction ?? null

                    width: list.width
                    enabled: row.command?.enabled ?? true
                    text: row.command ? `/${row.command.slash}` + (row.command.argumentHint ? `  [${row.command.argumentHint}]` : "") : finder.paths[row.index] ?? ""
                    iconName: row.command ? row.command.iconName || "dot" : "file-earmark"
                    detail: row.command?.text ?? ""
                    highlighted: row.index === root.current
                    onClicked: {
                        root.current = row.index;
                        root.choose(true);
                    }
                }
            }
        }
    }
    FileFinder {
        id: finder

        folder: root.folder
        active: root.word.startsWith("@")
        query: root.word.slice(1)
    }
    Connections {
        function onCursorPositionChanged(): void {
            root.follow();
        }

        function onTextChanged(): void {
            root.follow();
        }

        target: root.field
    }
}
