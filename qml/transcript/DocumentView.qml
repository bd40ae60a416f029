pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// Markdown, code or a unified diff of any size, safe for a model's text. It scrolls if it is lower than its text.
BlockList {
    id: root

    property alias text: document.text
    property alias format: document.format
    // For DocumentModel.Code: a name or a file's extension.
    property alias language: document.language

    implicitHeight: Math.max(root.list.contentHeight, root.list.count > 0 ? Theme.rowHeight : 0)

    Keys.onPressed: event => {
        if (event.matches(StandardKey.SelectAll))
            root.selection.selectRows(0, root.list.count - 1);
        else if (event.key === Qt.Key_Home)
            root.placeAtTop(0);
        else if (event.key === Qt.Key_End)
            root.placeAtEnd();
        else
            return;
        event.accepted = true;
    }

    model: DocumentModel {
        id: document
    }
    delegate: BlockRow {
        width: root.width
        selection: root.selection
        look: root.look
    }

    ThinScrollBar {
        id: bar

        anchors.right: parent.right
        height: root.height
        orientation: Qt.Vertical
        size: root.list.visibleArea.heightRatio
        onPositionChanged: if (bar.pressed)
            root.scrollBy(root.list.originY + bar.position * root.list.contentHeight - root.list.contentY)

        Binding on position {
            when: !bar.pressed
            value: root.list.visibleArea.yPosition
            restoreMode: Binding.RestoreNone
        }
    }
}
