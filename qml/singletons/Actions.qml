pragma Singleton
import QtQuick

// The one list of actions, which feeds the menus, the palette and the slash commands. An AppAction adds itself.
QtObject {
    id: root

    property list<QtObject> all

    function add(action: QtObject): void {
        root.all = Array.from(root.all).concat([action]);
    }

    function remove(action: QtObject): void {
        root.all = Array.from(root.all).filter(other => other && other !== action);
    }
}
