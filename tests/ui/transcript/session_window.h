#pragma once

#include "support/stored_draft.h"
#include "ui/harness/test_window.h"
#include "ui/transcript/text/block_view.h"
#include "ui/transcript/transcript_model.h"
#include "ui/tree/tree_model.h"

namespace coppice::test {

// The window, with a stored session on show and its list models under QAbstractItemModelTester.
class SessionWindow : public TestWindow {
public:
    explicit SessionWindow(const Options &options = {.contextWindow = 1'000'000}) : TestWindow(options) {}

    // Stores `draft` and opens it.
    SessionId show();
    void watchModels() const;

    TranscriptModel &transcript() const;
    TreeModel &tree() const;
    // The headlines of all rows of the tree, once they are read.
    QStringList treeLines() const;
    // Waits for it.
    QQuickItem *treeRow(const QString &headline, Where where = Where::current()) const;

    // The visible block that holds `text`, or null.
    BlockView *findBlock(const QString &text) const;
    BlockView *block(const QString &text, Where where = Where::current()) const;
    // Where `text` is drawn, `offset` characters into it.
    QPoint pointOf(const QString &text, int offset = 0, Where where = Where::current()) const;
    // Waits for the fold whose line holds `text`.
    QQuickItem *fold(const QString &text, Where where = Where::current()) const;
    // Picks from the menu of the message that holds `text`.
    void choose(const QString &text, const QString &menuEntry, Where where = Where::current()) const;
    void wheel(int notches) const;
    void waitUntilIdle(Where where = Where::current()) const;
    // The visible items at or below `top`.
    static QList<QQuickItem *> itemsIn(QQuickItem *top);

    SessionDraft draft{model.server.model()};
};

} // namespace coppice::test
