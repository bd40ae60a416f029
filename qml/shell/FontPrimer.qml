import QtQuick
import QtQuick.Layouts // qmllint disable
import QtQuick.Templates // qmllint disable
import Coppice

// Opens the fonts of the first frame. The window makes one while it would only wait for QML's own thread to load the
// main view. It names every module, since that thread has to stop for the window's to take one in.
Item {
    TextLabel {
        text: "abcdefghijklmnopqrstuvwxyz"
    }
    TextLabel {
        text: "Sessions"
        strong: true
    }
    TextLabel {
        text: "Message"
        font.pixelSize: Theme.bodySize
    }
}
