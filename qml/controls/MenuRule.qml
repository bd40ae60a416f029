import QtQuick
import QtQuick.Templates as T
import Coppice

T.MenuSeparator {
    implicitHeight: 2 * Theme.spaceTiny + 1
    verticalPadding: Theme.spaceTiny
    contentItem: Divider {}
}
