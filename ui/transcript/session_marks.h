#pragma once

#include "costs/money.h"
#include "ui/transcript/rewrite_index.h"

#include <QObject>
#include <QSet>

namespace coppice {

class SessionViewModel;

struct CacheBreakMark {
    QString cause;
    QString price;

    bool operator==(const CacheBreakMark &) const = default;
};

struct SubAgent {
    SessionId session = 0;
    QString title;
};
// Under the reply that started them, or under noEntry if that is not known.
using SubAgents = QHash<EntryId, QList<SubAgent>>;

// What is known about a session's entries beyond the tree.
struct Marks {
    RewriteIndex rewrites;
    SubAgents subAgents;
    QSet<EntryId> pins;
    QHash<EntryId, QString> labels;
    QHash<EntryId, Money> costs;
    QHash<EntryId, CacheBreakMark> cacheBreaks; // under the reply whose request met the break

    // `firstKept` is that of the path.
    Fate fateOf(EntryId entry, const QList<EntryId> &path, EntryId firstKept) const;
};

// Keeps the marks of one session up to date, for all of its views.
class SessionMarks : public QObject {
    Q_OBJECT

public:
    static SessionMarks &of(SessionViewModel &session);

    const Marks &marks() const { return m_marks; }
    // To be called after a pin or a label was changed.
    void reload();

signals:
    void changed();
    // In place of changed(), if nothing else did.
    void costsChanged();

private:
    explicit SessionMarks(SessionViewModel &session);
    void loadRewrites();
    void loadSubAgents();
    void take(Marks marks);

    SessionViewModel &m_session;
    Marks m_marks;
    bool m_loading = false;
    bool m_stale = false;
};

} // namespace coppice
