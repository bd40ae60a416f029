#pragma once

#include <QByteArrayList>
#include <QDateTime>
#include <QHash>

namespace coppice {

// What one folder holds that leads to a repository.
struct GitTraces {
    QByteArrayList folders;
    bool hasPointer = false; // a .git that is no folder
    bool hasHead = false;
};

// Lists a folder again only if it has changed, since a command's result waits for the look after it.
class GitTracer {
public:
    GitTraces tracesIn(const QByteArray &folder);

private:
    struct Seen {
        quint64 stamp = 0;
        GitTraces traces;
    };

    qint64 m_beganAt = QDateTime::currentMSecsSinceEpoch();
    QHash<QByteArray, Seen> m_seen;
};

} // namespace coppice
