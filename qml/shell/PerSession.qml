import QtQuick
import Coppice

// Makes its delegate afresh for each session on show, so that a pane's session never changes and is never null. The
// delegate declares `required property SessionViewModel modelData`.
Repeater {
    id: root

    required property Workspace workspace

    model: root.workspace.current ? [root.workspace.current] : []
}
