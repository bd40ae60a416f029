pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Coppice

// What stands between a session and the user's machine: the trust prompt, the lack of a sandbox, and approval.
ColumnLayout {
    id: root

    required property Workspace workspace
    required property SessionViewModel session
    required property int mostDetailHeight
    readonly property bool running: root.session.turn.running

    visible: notices.hasNotices || pending.waiting
    spacing: Theme.spaceSmall
    onRunningChanged: notices.reload()

    FolderNotices {
        id: notices

        Layout.fillWidth: true
        workspace: root.workspace
        folder: root.session.folder
        shownWarning: root.session.turn.warning
    }
    PendingApproval {
        id: pending

        session: root.session
    }
    Lazy {
        Layout.fillWidth: true
        active: pending.waiting
        visible: pending.waiting
        sourceComponent: ApprovalCard {
            approval: pending
            mostDetailHeight: root.mostDetailHeight
        }
    }
}
