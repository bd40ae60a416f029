import QtQuick
import Coppice

// Chooses the model of a session that is yet to start. It begins with the one that the settings name.
ModelButton {
    id: root

    required property ModelChoice choice
    // A project may have a model of its own.
    property string folder

    selector: Models.selectorForChoice(root.workspace, root.choice)
    onFolderChanged: root.selector.restore(root.folder)
    // Made behind a page, it is hidden before it has its selector.
    onVisibleChanged: root.selector?.restore(root.folder)
    Component.onCompleted: root.selector.restore(root.folder)
}
