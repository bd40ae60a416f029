import QtQuick
import QtQuick.Layouts
import Coppice

// A section of the system prompt, a tool or a message, with its size and fingerprint.
ListRow {
    id: root

    required property string heading
    required property string name
    required property string preview
    required property string tokens
    required property string hash
    required property string form
    required property bool cached

    text: qsTr("%1, %2 tokens, %3").arg(root.name).arg(root.tokens).arg(root.cached ? qsTr("cached") : qsTr("new"))
    verticalPadding: Theme.spaceTiny
    topInset: root.heading === "" ? 0 : Theme.rowHeight + Theme.spaceTiny
    topPadding: root.topInset + Theme.spaceTiny

    SectionLabel {
        x: root.leftPadding
        y: Theme.spaceMedium
        visible: root.heading !== ""
        text: root.heading
    }

    contentItem: RowLayout {
        spacing: Theme.spaceSmall

        Icon {
            name: root.cached ? "check2" : "plus"
            size: Theme.smallIconSize
            color: root.cached ? Theme.success : Theme.accent
        }

        ColumnLayout {
            spacing: 0

            TextLabel {
                Layout.fillWidth: true
                text: root.form && root.form !== "summary" ? `${root.name} · ${root.form}` : root.name
                font.pixelSize: Theme.codeSize
            }

            TextLabel {
                Layout.fillWidth: true
                text: root.preview
                muted: true
                font.pixelSize: Theme.captionSize
            }
        }

        ColumnLayout {
            spacing: 0

            TextLabel {
                Layout.alignment: Qt.AlignRight
                text: root.tokens
                mono: true
            }

            TextLabel {
                Layout.alignment: Qt.AlignRight
                text: root.hash
                mono: true
                muted: true
                font.pixelSize: Theme.captionSize
            }
        }
    }
}
