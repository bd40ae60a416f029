#include "session_window.h"

#include <QAbstractItemModelTester>
#include <QGuiApplication>

namespace coppice::test {

SessionId SessionWindow::show() {
    const SessionId stored = storeDraft(store, draft);
    open(stored);
    watchModels();
    waitUntilIdle();
    return stored;
}

void SessionWindow::watchModels() const {
    new QAbstractItemModelTester(&transcript(), &transcript());
    new QAbstractItemModelTester(&tree(), &tree());
}

TranscriptModel &SessionWindow::transcript() const {
    return *item(u"transcript"_s)->property("transcript").value<TranscriptModel *>();
}

TreeModel &SessionWindow::tree() const {
    return *item(u"treePane"_s)->findChild<TreeModel *>();
}

QStringList SessionWindow::treeLines() const {
    const TreeModel &rows = tree();
    QStringList lines;
    waitUntil([&] {
        lines.clear();
        for (int row = 0; row < rows.rowCount(); ++row)
            lines += rows.index(row).data(TreeModel::HeadlineRole).toString();
        return !rows.isLayingOut() && !lines.contains(QString());
    });
    return lines;
}

QQuickItem *SessionWindow::treeRow(const QString &headline, Where where) const {
    QQuickItem *found = nullptr;
    const auto look = [&] {
        for (QQuickItem *row : itemsIn(item(u"tree"_s)))
            if (row->objectName() == u"treeRow" && row->property("headline") == headline)
                found = row;
        return found != nullptr;
    };
    waitUntilIdle(where);
    waitUntil(look, where);
    return found;
}

BlockView *SessionWindow::findBlock(const QString &text) const {
    BlockView *found = nullptr;
    for (QQuickItem *visible : itemsIn(window().contentItem()))
        if (auto *view = qobject_cast<BlockView *>(visible); view && view->text().contains(text))
            found = view;
    return found;
}

BlockView *SessionWindow::block(const QString &text, Where where) const {
    waitUntil(
        [&] {
            settle();
            return findBlock(text) != nullptr;
        },
        where);
    return findBlock(text);
}

QPoint SessionWindow::pointOf(const QString &text, int offset, Where where) const {
    const BlockView *view = block(text, where);
    return view->mapToScene(view->pointOf(int(view->text().indexOf(text)) + offset)).toPoint();
}

QQuickItem *SessionWindow::fold(const QString &text, Where where) const {
    QQuickItem *found = nullptr;
    const auto look = [&] {
        settle();
        for (QQuickItem *line : itemsIn(window().contentItem()))
            for (const char *words : {"text", "detail"})
                if (line->objectName() == u"fold" && line->property(words).toString().contains(text))
                    found = line;
        return found != nullptr;
    };
    waitUntil(look, where);
    return found;
}

void SessionWindow::choose(const QString &text, const QString &menuEntry, Where where) const {
    QTest::mouseClick(&window(), Qt::RightButton, {}, pointOf(text, 1, where));
    click(menuEntry, Qt::LeftButton, where);
}

void SessionWindow::wheel(int notches) const {
    const QQuickItem *list = item(u"transcript"_s);
    const QPointF at = list->mapToScene(list->boundingRect().center());
    QWheelEvent event(at, window().mapToGlobal(at), {}, {0, -120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    QGuiApplication::sendEvent(&window(), &event);
    settle();
}

void SessionWindow::waitUntilIdle(Where where) const {
    waitUntil(
        [&] {
            settle();
            return !transcript().isLoading() && !tree().isLayingOut() && !session().turn()->isRunning();
        },
        where);
}

QList<QQuickItem *> SessionWindow::itemsIn(QQuickItem *top) {
    QList<QQuickItem *> items;
    if (!top->isVisible())
        return items;
    items += top;
    for (QQuickItem *child : top->childItems())
        items += itemsIn(child);
    if (top->clip())
        items.removeIf([&](const QQuickItem *inner) {
            return !inner->mapRectToItem(top, inner->boundingRect()).intersects(top->boundingRect());
        });
    return items;
}

} // namespace coppice::test
