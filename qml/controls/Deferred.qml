import QtQuick

// A view that is named by its file, so that the window's first frame need not load it and every type that it uses.
Loader {
    id: root

    required property url view
    // The view's required properties. They are set once.
    required property var inputs

    focus: true
    Component.onCompleted: root.setSource(root.view, root.inputs)
}
