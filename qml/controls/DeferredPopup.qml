import QtQuick

// A popup or a file dialog that is named by its file. It is loaded when it is opened, and freed once it has closed.
Item {
    id: root

    required property url view
    // For Connections. It outlasts `shown`, since a dialog closes before it says that it was accepted.
    property var popup: null
    property bool shown: false

    signal closed

    // `inputs` are the popup's required properties.
    function open(inputs: var): void {
        if (root.shown)
            return;
        root.popup = Qt.createComponent(root.view).createObject(root, inputs);
        root.shown = true;
        root.popup.open();
    }

    Connections {
        function onVisibleChanged(): void {
            if (root.popup.visible)
                return;
            root.popup.destroy();
            root.shown = false;
            root.closed();
        }

        target: root.popup
    }
}
