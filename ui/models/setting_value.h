#pragma once

#include "ui/models/settings_editor.h"

#include <QPointer>

namespace coppice {

// One key of the settings file, as text. Empty text stands for its default.
class SettingValue : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::SettingsEditor *editor READ editor WRITE setEditor NOTIFY changed REQUIRED)
    Q_PROPERTY(QStringList path READ path WRITE setPath NOTIFY changed REQUIRED)
    Q_PROPERTY(QString text READ text NOTIFY textChanged)
    // Why the last value was refused.
    Q_PROPERTY(QString error READ error NOTIFY errorChanged)

public:
    using QObject::QObject;

    SettingsEditor *editor() const { return m_editor; }
    void setEditor(SettingsEditor *editor);
    QStringList path() const { return m_path; }
    void setPath(const QStringList &path);
    QString text() const { return m_text; }
    QString error() const { return m_error; }

    // Unless it is `literal`, text that is JSON is saved as that: 8192, true or {"seed": 1}.
    Q_INVOKABLE void save(const QString &typed, bool literal = false);

signals:
    void changed();
    void textChanged();
    void errorChanged();

private:
    QString savedText() const;
    void followFile();
    void setError(const QString &error);

    QPointer<SettingsEditor> m_editor;
    QStringList m_path;
    QString m_text;
    QString m_fileFault;
    QString m_error;
};

} // namespace coppice
