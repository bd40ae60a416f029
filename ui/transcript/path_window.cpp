#include "ui/transcript/path_window.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "ui/session/session_view_model.h"

namespace coppice {
namespace {

constexpr qsizetype entriesPerLoad = 64;

} // namespace

PathWindow::PathWindow(SessionViewModel &session, QObject *parent) : QObject(parent), m_session(session) {}

void PathWindow::moveTo(const QList<EntryId> &path, qsizetype place) {
    m_path = path;
    m_moving = true;
    const qsizetype first = edgeBefore(place);
    const qsizetype end = edgeAfter(place);
    load(first, end, [this, first, end, target = path.value(place)](const QList<Passage> &passages) {
        m_passages = passages;
        m_first = first;
        m_end = end;
        emit moved(target);
    });
}

void PathWindow::turnInto(const QList<EntryId> &path) {
    const qsizetype shared = std::ranges::mismatch(path, std::as_const(m_path)).in1 - path.begin();
    if (m_moving || shared < m_first || shared > m_end) {
        moveTo(path, shared);
        return;
    }
    m_path = path;
    m_moving = true;
    // The last shared passage may have other results on the new path, so it is read again.
    qsizetype kept = 0;
    qsizetype from = m_first;
    while (kept < m_passages.size() && from + m_passages[kept].entries.size() < shared)
        from += m_passages[kept++].entries.size();
    const qsizetype end = edgeAfter(shared);
    load(from, end, [this, kept, end](const QList<Passage> &passages) {
        m_passages = m_passages.first(kept) + passages;
        m_end = end;
        emit turned();
    });
}

void PathWindow::append(const EntryPtr &entry) {
    const bool follows = !m_moving && reachesEnd();
    m_path += entry->id;
    if (!follows)
        return;
    appendToPassages(m_passages, entry);
    ++m_end;
    emit extendedOn();
}

void PathWindow::extendBack() {
    if (isLoading() || m_first == 0)
        return;
    m_extending = true;
    const qsizetype first = edgeBefore(m_first);
    load(first, m_first, [this, first](const QList<Passage> &passages) {
        m_passages = passages + m_passages;
        m_first = first;
        emit extendedBack();
    });
}

void PathWindow::extendOn() {
    if (isLoading() || reachesEnd())
        return;
    m_extending = true;
    // Results may have come for the last passage since it was read.
    const qsizetype again = isResult(m_end) && !m_passages.isEmpty() ? m_passages.last().entries.size() : 0;
    const qsizetype end = edgeAfter(m_end);
    load(m_end - again, end, [this, again, end](const QList<Passage> &passages) {
        if (again > 0)
            m_passages.removeLast();
        m_passages += passages;
        m_end = end;
        emit extendedOn();
    });
}

void PathWindow::dropFirst(qsizetype passages) {
    while (passages-- > 0)
        m_first += m_passages.takeFirst().entries.size();
}

void PathWindow::dropLast(qsizetype passages) {
    while (passages-- > 0)
        m_end -= m_passages.takeLast().entries.size();
}

bool PathWindow::isResult(qsizetype place) const {
    const Node *node = m_session.tree().find(m_path.value(place));
    return node && node->kind == Kind::ToolResult;
}

qsizetype PathWindow::edgeBefore(qsizetype place) const {
    qsizetype edge = std::max<qsizetype>(place - entriesPerLoad, 0);
    while (edge > 0 && isResult(edge))
        --edge;
    return edge;
}

qsizetype PathWindow::edgeAfter(qsizetype place) const {
    qsizetype edge = std::min(place + entriesPerLoad, m_path.size());
    while (isResult(edge))
        ++edge;
    return edge;
}

void PathWindow::load(qsizetype first, qsizetype end, std::function<void(const QList<Passage> &)> use) {
    const auto read = [session = m_session.id(), ids = m_path.sliced(first, end - first)](const Store &store) {
        return store.entries().load(session, ids).map([](const QList<EntryPtr> &entries) {
            QList<Passage> passages;
            for (const EntryPtr &entry : entries)
                appendToPassages(passages, entry);
            return passages;
        });
    };
    whenReady(m_session.engine().read(read), this,
              [this, version = ++m_version, use = std::move(use)](const Result<QList<Passage>> &passages) {
                  if (version != m_version)
                      return;
                  // After a failure nothing more is loaded until the next move.
                  m_moving = !passages;
                  m_extending = false;
                  if (passages)
                      use(*passages);
                  else
                      emit failed(passages.error().message);
              });
}

} // namespace coppice
