pragma Singleton
import QtQuick

// Every colour and size in the window. Sizes follow the zoom.
QtObject {
    id: root

    property bool dark: false
    property real zoom: 1

    readonly property color canvas: root.dark ? "#15171B" : "#FFFFFF"
    readonly property color panel: root.dark ? "#1C1F25" : "#F5F6F8"
    readonly property color selected: root.dark ? "#2A2F39" : "#E6EAF2"
    readonly property color hovered: root.dark ? "#23272F" : "#EDF0F5"
    readonly property color popup: root.dark ? root.panel : root.canvas
    readonly property color popupEdge: root.dark ? "#4A515E" : root.divider // a shadow hardly shows in the dark
    readonly property color divider: root.dark ? "#343A45" : "#DADDE3"
    readonly property color outline: root.dark ? "#7B8391" : "#7A818D"
    readonly property color text: root.dark ? "#E5E8ED" : "#1C2027"
    readonly property color textMuted: root.dark ? "#A0A8B5" : "#59616E"
    readonly property color accent: root.dark ? "#919CF2" : "#3B4FD8"
    readonly property color success: root.dark ? "#5CD9CC" : "#0A736F"
    readonly property color warning: root.dark ? "#DDB040" : "#8A5C00"
    readonly property color danger: root.dark ? "#F2757A" : "#96102F"
    // For bars and cells, where the colours of text would be too heavy.
    readonly property color successFill: root.dark ? "#3FA89E" : "#2A9B92"
    readonly property color warningFill: root.dark ? "#DDB040" : "#C27A00"
    readonly property color accentFill: root.dark ? "#7F8BE8" : "#6474E4"
    readonly property color textSelection: Qt.alpha(root.accent, 0.28)
    readonly property color scrim: root.dark ? "#73000000" : "#401C2027"

    readonly property int spaceHair: root.scaled(2)
    readonly property int spaceTiny: root.scaled(4)
    readonly property int spaceSmall: root.scaled(8)
    readonly property int spaceMedium: root.scaled(12)
    readonly property int spaceLarge: root.scaled(16)
    readonly property int spaceWide: root.scaled(24)
    readonly property int spaceHuge: root.scaled(32)

    readonly property int rowHeight: root.scaled(28)
    readonly property int toolbarHeight: root.scaled(36)
    readonly property int iconSize: root.scaled(16)
    readonly property int smallIconSize: root.scaled(12)
    readonly property int radius: root.scaled(4)
    readonly property int popupRadius: root.scaled(8)
    // The transcript, the composer and the pages share one centred column, about 80 characters wide.
    readonly property int columnWidth: root.scaled(720)

    readonly property string family: "Inter"
    readonly property string monoFamily: "JetBrains Mono"
    readonly property int captionSize: root.scaled(11)
    readonly property int codeSize: root.scaled(12)
    readonly property int controlSize: root.scaled(13)
    readonly property int bodySize: root.scaled(14)
    readonly property int headingSize: root.scaled(16)
    readonly property int titleSize: root.scaled(20)

    function scaled(pixels: real): int {
        return Math.round(pixels * root.zoom);
    }

    // A pale surface of a status colour, for banners, chips and diff lines.
    function wash(tone: color): color {
        return Qt.tint(root.canvas, Qt.alpha(tone, root.dark ? 0.14 : 0.08));
    }
}
