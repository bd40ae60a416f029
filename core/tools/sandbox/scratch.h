#pragma once

#include <QDir>
#include <QUuid>

namespace coppice {

// Names a folder for one session's temporary files, and removes it at the end. The first command makes it.
class Scratch {
public:
    Scratch() = default;
    ~Scratch() { QDir(m_path).removeRecursively(); }
    Q_DISABLE_COPY_MOVE(Scratch)

    const QString &path() const { return m_path; }

private:
    QString m_path = QDir::tempPath() + QStringLiteral("/coppice-") + QUuid::createUuid().toString(QUuid::Id128);
};

} // namespace coppice
