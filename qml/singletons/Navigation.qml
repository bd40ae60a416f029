pragma Singleton
import QtQuick

// What a view may ask of the window around it.
QtObject {
    id: root

    // A page in place of the session, such as "costs" or "settings", and the part of it to show. With "" the session.
    signal pageRequested(page: string, section: string)
    // A tab of the inspector, such as "tree".
    signal tabRequested(tab: string)
    signal composerRequested
    signal toastRequested(message: string, actionText: string, act: var)

    function toast(message: string): void {
        root.toastRequested(message, "", null);
    }

    function toastWithUndo(message: string, undo: var): void {
        root.toastRequested(message, qsTr("Undo"), undo);
    }
}
