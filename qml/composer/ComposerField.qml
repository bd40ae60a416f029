import QtQuick
import Coppice

// The text of a draft, and the keys that send, complete, recall and paste.
AreaField {
    id: root

    required property Draft draft
    required property SessionViewModel session
    required property Completions completions

    signal submitted(steers: bool)

    function replace(text: string): void {
        root.text = text;
        root.cursorPosition = root.length;
    }

    function actOnEnter(modifiers: int): void {
        if (modifiers & Qt.ShiftModifier) {
            root.remove(root.selectionStart, root.selectionEnd);
            root.insert(root.cursorPosition, "\n"); // the key itself would make a line separator
        } else if (!root.completions.choose(true)) {
            root.submitted(!(modifiers & Qt.AltModifier));
        }
    }

    function actOnKey(key: int, modifiers: int): bool {
        const isEnter = key === Qt.Key_Return || key === Qt.Key_Enter;
        if (root.preeditText !== "")
            return isEnter; // it ends the input method's word, not the message
        if (isEnter) {
            root.actOnEnter(modifiers);
            return true;
        }
        if (modifiers & ~Qt.KeypadModifier)
            return false;
        if (key === Qt.Key_Up)
            return root.completions.step(-1) || history.older(root.text);
        if (key === Qt.Key_Down)
            return root.completions.step(1) || history.newer(root.text);
        if (key === Qt.Key_Tab)
            return root.completions.choose(false);
        return key === Qt.Key_Escape && root.completions.dismiss();
    }

    objectName: "composer"
    font.pixelSize: Theme.bodySize
    background: null
    Accessible.name: qsTr("Message")
    Component.onCompleted: root.replace(root.draft.text)
    onTextChanged: root.draft.text = root.text
    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape && root.completions.visible
    Keys.onPressed: event => event.accepted = event.matches(StandardKey.Paste) ? root.draft.attachClipboard() : root.actOnKey(event.key, event.modifiers)
    tabMovesFocus: !root.completions.visible

    MessageHistory {
        id: history

        session: root.session
        onRecalled: text => root.replace(text)
    }
    Connections {
        function onChanged(): void {
            if (root.text !== root.draft.text)
                root.replace(root.draft.text);
        }

        target: root.draft
    }
}
