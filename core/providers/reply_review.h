#pragma once

#include "providers/request.h"

#include <QCache>
#include <QSet>

namespace coppice {

// Notices what the user should know of a turn that succeeded, such as a prompt that was silently cut.
class ReplyReview {
public:
    QStringList warningsFor(const Request &request, const Reply &reply);

private:
    struct Turn {
        Prompt prompt;
        qint64 tokens = 0;
    };

    std::optional<QString> truncationIn(const Prompt &prompt, qint64 tokens);

    bool firstDropsSignedReasoning(const Prompt &prompt, const Blocks &reply);

    // The entries that signed reasoning has followed, by the tree's cache key.
    QHash<QString, QSet<EntryId>> m_signedAfter;
    QSet<QString> m_toldOfDroppedReasoning;
    QCache<QString, Turn> m_lastTurns{8}; // by the tree's cache key
};

} // namespace coppice
