import QtQuick
import Coppice

// The theme, for text that is painted.
TextStyle {
    font.family: Theme.family
    font.pixelSize: Theme.bodySize
    monoFont.family: Theme.monoFamily
    monoFont.pixelSize: Theme.codeSize
    monoFont.preferShaping: false
    zoom: Theme.zoom
    text: Theme.text
    muted: Theme.textMuted
    panel: Theme.panel
    divider: Theme.divider
    accent: Theme.accent
    success: Theme.success
    warning: Theme.warning
    danger: Theme.danger
}
