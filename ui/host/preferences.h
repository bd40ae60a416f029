#pragma once

#include <QObject>
#include <QTimer>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// How the user left the window. Every writable property is kept in a file, apart from the settings that they edit.
class Preferences : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Handed to the main view")
    // "light", "dark", or empty to follow the desktop.
    Q_PROPERTY(QString theme MEMBER m_theme NOTIFY lookChanged)
    Q_PROPERTY(bool dark READ isDark NOTIFY lookChanged)
    Q_PROPERTY(int zoomPercent MEMBER m_zoomPercent NOTIFY lookChanged)
    Q_PROPERTY(int width MEMBER m_width NOTIFY frameChanged)
    Q_PROPERTY(int height MEMBER m_height NOTIFY frameChanged)
    Q_PROPERTY(bool maximised MEMBER m_maximised NOTIFY frameChanged)
    // The panes' widths are before the zoom.
    Q_PROPERTY(int sidebarWidth MEMBER m_sidebarWidth NOTIFY panesChanged)
    Q_PROPERTY(int inspectorWidth MEMBER m_inspectorWidth NOTIFY panesChanged)
    Q_PROPERTY(bool sidebarOpen MEMBER m_sidebarOpen NOTIFY panesChanged)
    Q_PROPERTY(bool inspectorOpen MEMBER m_inspectorOpen NOTIFY panesChanged)
    Q_PROPERTY(QString inspectorTab MEMBER m_inspectorTab NOTIFY panesChanged)
    Q_PROPERTY(bool groupByProject MEMBER m_groupByProject NOTIFY panesChanged)
    Q_PROPERTY(int lastSession MEMBER m_lastSession NOTIFY placeChanged)
    Q_PROPERTY(QString lastFolder MEMBER m_lastFolder NOTIFY placeChanged)

public:
    explicit Preferences(QString file, QObject *parent = nullptr);
    ~Preferences() override;

    bool isDark() const;
    int lastSession() const { return m_lastSession; }
    Q_INVOKABLE void zoomBy(int steps);

signals:
    void lookChanged();
    void frameChanged();
    void panesChanged();
    void placeChanged();

private:
    void load();
    void save() const;

    QString m_file;
    QTimer m_saveSoon;
    QString m_theme;
    int m_zoomPercent = 100;
    int m_width = 1280;
    int m_height = 820;
    bool m_maximised = false;
    int m_sidebarWidth = 248;
    int m_inspectorWidth = 320;
    bool m_sidebarOpen = true;
    bool m_inspectorOpen = true;
    QString m_inspectorTab;
    bool m_groupByProject = false;
    int m_lastSession = 0;
    QString m_lastFolder;
};

} // namespace coppice
