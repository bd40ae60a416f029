#pragma once

#include "providers/request.h"

#include <QCache>

namespace coppice {

// Notices servers that answer 200 although something went wrong.
class ReplyReview {
public:
    QStringList warningsFor(const Request &request, const Reply &reply);

private:
    struct Turn {
        Prompt prompt;
        qint64 tokens = 0;
    };

    std::optional<QString> truncationIn(const Prompt &prompt, qint64 tokens);

    QCache<QString, Turn> m_lastTurns{8}; // by the tree's cache key
};

} // namespace coppice
