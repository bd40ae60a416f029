import QtQuick
import QtQuick.Layouts
import Coppice

// A key of the settings file that is a list of texts, typed one to a line and saved when the field is left.
SettingFrame {
    id: root

    property string placeholder

    AreaField {
        id: field

        objectName: "setting:" + Array.from(root.path).join(".")
        Layout.preferredWidth: Theme.scaled(280)
        Accessible.name: root.label
        mono: true
        text: JSON.parse(root.value.text || "[]").join("\n")
        placeholderText: root.placeholder
        invalid: root.value.error !== ""
        onEditingFinished: {
            const lines = field.text.split("\n").map(line => line.trim()).filter(line => line !== "");
            root.value.save(lines.length > 0 ? JSON.stringify(lines) : "", false);
        }
    }
}
