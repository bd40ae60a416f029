import QtQuick

// A page of the settings. Navigation.pageRequested("settings", name) opens it.
QtObject {
    required property string name
    required property string title
    required property string iconName
    required property Component page
}
