#pragma once

#include "ui/transcript/text/text_block.h"

#include <QCache>
#include <QFuture>
#include <QThreadPool>

namespace coppice {

// Colours code with Prism, on one worker that ends when it has been idle for a while.
class Highlighter {
public:
    // One for all views, for as long as one of them holds it.
    static std::shared_ptr<Highlighter> shared();

    Highlighter();
    ~Highlighter();

    // `language` is a name, an alias or a file's extension. An unknown one, or very long code, gets no spans.
    QFuture<QList<Span>> highlight(const QString &code, const QString &language);

private:
    QThreadPool m_worker;
    QCache<std::pair<QString, QString>, QFuture<QList<Span>>> m_recent;
};

} // namespace coppice
