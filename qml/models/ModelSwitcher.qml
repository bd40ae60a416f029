import QtQuick
import Coppice

// Changes the model or the thinking level of an open session.
ModelButton {
    id: root

    required property SessionViewModel session
    readonly property string error: root.selector.error

    enabled: !root.session.readOnly
    selector: Models.selectorForSession(root.workspace, root.session)
    onErrorChanged: {
        if (root.error)
            Navigation.toast(root.error);
    }
}
