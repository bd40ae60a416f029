pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts // qmllint disable
import QtQuick.Templates // qmllint disable
import Coppice

// Made while QML's own thread loads the main view: it sets the theme, opens the fonts of the first frame, and asks for
// the views that come next. It names every module, since that thread has to stop for the window's to take one in.
Item {
    id: root

    required property Workspace workspace
    required property Preferences preferences

    ReadAhead {
        workspace: root.workspace
    }
    Repeater {
        model: [Theme.controlSize, Theme.bodySize]

        TextLabel {
            required property int modelData

            text: "abcdefghijklmnopqrstuvwxyz"
            font.pixelSize: modelData
        }
    }
    Repeater {
        model: [Theme.captionSize, Theme.controlSize, Theme.titleSize]

        TextLabel {
            required property int modelData

            text: "Session"
            strong: true
            font.pixelSize: modelData
        }
    }
    // An editor opens the desktop's font before it is told its own.
    TextEdit {}
    Binding {
        target: Theme
        property: "dark"
        value: root.preferences.dark
    }
    Binding {
        target: Theme
        property: "zoom"
        value: root.preferences.zoomPercent / 100
    }
}
