import QtQuick
import QtQuick.Templates as T
import Coppice

// Something that the user can do. For as long as it exists it has its shortcut, a menu entry and a palette row.
T.Action {
    id: root

    // The menu that lists it: "Session", "Conversation", "Branch", "Go" or "View".
    required property string menu
    property string iconName
    // Its name after a slash in the composer, if it has one.
    property string slash
    // Names what may follow the slash command, which is then `argument` while the action is triggered.
    property string argumentHint
    property string argument
    // Puts it at the end of its menu.
    property bool last: false
    readonly property string keys: root.shortcut ?? ""

    // What it does must not happen unseen, behind a page.
    onTriggered: {
        if (root.menu === "Conversation" || root.menu === "Branch")
            Navigation.pageRequested("", "");
    }
    Component.onCompleted: Actions.add(root)
    Component.onDestruction: Actions.remove(root)
}
