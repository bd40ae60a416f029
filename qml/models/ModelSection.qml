import QtQuick
import Coppice

SectionLabel {
    required property string section

    height: Theme.rowHeight
    leftPadding: Theme.spaceSmall
    topPadding: Theme.spaceTiny
    text: section
}
