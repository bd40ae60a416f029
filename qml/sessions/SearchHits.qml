pragma ComponentBehavior: Bound
import QtQuick
import Coppice

// What a search found, on every branch of one session or of all.
Item {
    id: root

    required property Workspace workspace
    required property string text
    required property bool thisSession
    property bool opensWhenFound: false

    signal scopePicked(thisSession: bool)

    function openCurrent(): void {
        root.opensWhenFound = hits.searching;
        if (!hits.searching)
            hits.open(list.currentIndex);
    }

    function step(by: int): void {
        list.currentIndex = Math.max(0, Math.min(list.currentIndex + by, list.count - 1));
    }

    Segments {
        id: scope

        y: Theme.spaceTiny
        visible: root.workspace.wantedSession !== 0
        labels: [qsTr("All"), qsTr("This session")]
        currentIndex: root.thisSession ? 1 : 0
        onPicked: index => root.scopePicked(index === 1)
    }
    ScrollList {
        id: list

        objectName: "searchHits"
        anchors.fill: parent
        anchors.topMargin: scope.visible ? scope.height + Theme.spaceMedium : Theme.spaceTiny
        spacing: Theme.spaceHair
        reuseItems: true
        cacheBuffer: 0
        Accessible.name: qsTr("Search hits")
        onCountChanged: list.currentIndex = Math.max(0, list.currentIndex)
        model: SearchModel {
            id: hits

            workspace: root.workspace
            text: root.text
            session: root.thisSession ? root.workspace.wantedSession : 0
            Component.onCompleted: hits.search()
            onModelReset: list.currentIndex = 0
            onStateChanged: {
                if (root.opensWhenFound)
                    root.openCurrent();
            }
        }
        delegate: SearchHitRow {
            id: row

            required property int index

            objectName: "hit:" + row.index
            width: list.width - Theme.spaceSmall
            highlighted: row.ListView.isCurrentItem
            onClicked: {
                list.currentIndex = row.index;
                hits.open(row.index);
            }
        }
    }
    Lazy {
        anchors.fill: list
        active: list.count === 0
        sourceComponent: EmptyState {
            objectName: "noHits"
            failed: hits.error !== ""
            text: hits.error || (hits.searching ? qsTr("Searching…") : qsTr("Nothing matches."))
            actionText: failed ? qsTr("Try again") : hits.session !== 0 && !hits.searching ? qsTr("Search all sessions") : ""
            onTriggered: failed ? hits.search() : root.scopePicked(false)
        }
    }
}
