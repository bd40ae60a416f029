pragma Singleton
import QtQuick

// The one list of actions, which feeds the menus, the palette and the slash commands. An AppAction adds itself.
QtObject {
    id: root

    // Not a list property, which would tell its readers of every element as it is filled.
    property var all: []

    function add(action: QtObject): void {
        root.all = root.all.concat([action]);
    }

    function remove(action: QtObject): void {
        root.all = root.all.filter(other => other && other !== action);
    }

    // Siblings complete from the last to the first.
    function inMenu(menu: string): var {
        const listed = root.all.filter(action => action.menu === menu).reverse();
        return listed.filter(action => !action.last).concat(listed.filter(action => action.last));
    }

    // The enabled actions that have every word of `text`, those that begin with it first.
    function matching(text: string): var {
        const typed = String(text).trim().toLowerCase(); // without String(), qmllint 6.4 crashes
        const listed = [].concat(...["Session", "Conversation", "Branch", "Go", "View"].map(root.inMenu));
        const found = listed.filter(action => action.enabled && typed.split(" ").every(word => `${action.text} ${action.slash}`.toLowerCase().includes(word)));
        const begins = action => action.text.toLowerCase().startsWith(typed);
        return found.filter(begins).concat(found.filter(action => !begins(action)));
    }

    function slashed(start: string): var {
        return root.all.filter(action => action.slash && action.slash.startsWith(start)).sort((a, b) => a.slash.localeCompare(b.slash));
    }

    // Once the popup that offered it has closed and given the focus back.
    function triggerSoon(action: var): void {
        root.later(() => action.trigger());
    }

    // Qt.callLater, which qmllint 6.4 does not know to be a function.
    function later(work: var): void {
        Qt.callLater(work); // qmllint disable
    }
}
