#include "ui/models/setting_value.h"

namespace coppice {

void SettingValue::setEditor(SettingsEditor *editor) {
    m_editor = editor;
    if (editor)
        connect(editor, &SettingsEditor::changed, this, &SettingValue::followFile);
    followFile();
    emit changed();
}

void SettingValue::setPath(const QStringList &path) {
    if (std::exchange(m_path, path) == path)
        return;
    setError({});
    m_text = savedText();
    emit textChanged();
    emit changed();
}

// A change to another key must not wipe what is being typed, nor a value that was refused.
void SettingValue::followFile() {
    if (const QString fault = m_editor ? m_editor->fault() : QString(); std::exchange(m_fileFault, fault) != fault)
        setError({});
    if (const QString saved = savedText(); std::exchange(m_text, saved) != saved)
        emit textChanged();
}

QString SettingValue::savedText() const {
    const QJsonValue value = m_editor ? m_editor->valueAt(m_path) : QJsonValue();
    if (value.isString() || value.isNull() || value.isUndefined())
        return value.toString();
    return QString::fromUtf8(keys::jsonOf(value));
}

void SettingValue::save(const QString &typed, bool literal) {
    const QString wanted = typed.trimmed();
    if (!m_editor || wanted == text()) {
        setError({});
        return;
    }
    const QJsonValue value = literal ? QJsonValue(wanted) : keys::valueTyped(wanted);
    m_editor->change({{m_path, wanted.isEmpty() ? QJsonValue() : value}}, this,
                     [this](const Result<void> &saved) { setError(saved ? QString() : saved.error().message); });
}

void SettingValue::setError(const QString &error) {
    if (std::exchange(m_error, error) != error)
        emit errorChanged();
}

} // namespace coppice
