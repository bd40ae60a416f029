#include "ui/transcript/entry_actions.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "ui/transcript/entry_words.h"
#include "ui/transcript/forks.h"
#include "ui/transcript/session_marks.h"

#include <QClipboard>
#include <QGuiApplication>

namespace coppice {
namespace {

Result<Utf8> wholeTextOf(const Store &store, const Entry &entry) {
    QByteArrayList texts;
    for (const Text &text : blocksOf<Text>(contentOf(entry))) {
        Result<Utf8> whole = text.spill ? store.entries().spilled(*text.spill) : text.text;
        if (!whole)
            return whole;
        texts += *whole;
    }
    return texts.isEmpty() ? plainTextOf(entry) : texts.join("\n\n");
}

QFuture<Result<QString>> readWholeText(SessionViewModel &session, EntryId entry) {
    return session.engine().read([id = session.id(), entry](const Store &store) {
        return store.entries()
            .load(id, {entry})
            .and_then([&](const QList<EntryPtr> &entries) { return wholeTextOf(store, *entries.first()); })
            .map([](const Utf8 &text) { return QString::fromUtf8(text); });
    });
}

} // namespace

void BranchUndo::run() {
    const auto restore = [deletion = m_deletion](Engine &engine) { return engine.restoreBranch(deletion); };
    whenReady(m_workspace.engine().call(restore), this, [this](const Result<void> &restored) {
        if (!restored)
            emit failed(restored.error().message);
    });
}

template <typename T, typename Use>
void EntryActions::whenDone(const QFuture<Result<T>> &future, Use use) {
    whenReady(future, this, [this, use](const Result<T> &result) {
        if (!result)
            emit failed(result.error().message);
        else if constexpr (std::is_void_v<T>)
            use();
        else
            use(*result);
    });
}

Node EntryActions::nodeOf(EntryId entry) const {
    const Node *node = m_session ? m_session->tree().find(entry) : nullptr;
    return node ? *node : Node();
}

bool EntryActions::isPinned(int entry) const {
    return SessionMarks::of(*m_session).marks().pins.contains(entry);
}

QString EntryActions::labelOf(int entry) const {
    return SessionMarks::of(*m_session).marks().labels.value(entry);
}

int EntryActions::newestOnPath(Kind kind) const {
    Node node = nodeOf(m_session->viewed());
    while (node.id != noEntry && node.kind != kind)
        node = nodeOf(node.parent);
    return int(node.id);
}

int EntryActions::tipBelow(int entry) const {
    return int(endOfBranch(m_session->tree(), entry, m_session->leaf()));
}

int EntryActions::startOfBranch(int entry) const {
    const Forks forks(m_session->tree());
    Node node = nodeOf(entry);
    while (node.id != noEntry && forks.childrenOf(node.parent).isEmpty())
        node = nodeOf(node.parent);
    return int(node.id);
}

int EntryActions::rivalOf(int entry) const {
    const Tree &tree = m_session->tree();
    const int tip = tipBelow(entry);
    for (const EntryId other : {m_session->viewed(), m_session->leaf()})
        if (!tree.isOnPath(other, tip) && !tree.isOnPath(tip, other))
            return int(other);
    const int start = startOfBranch(tip);
    if (start == noEntry)
        return noEntry;
    QList<EntryId> siblings = tree.childrenOf(nodeOf(start).parent);
    siblings.removeOne(start);
    return tipBelow(int(siblings.last()));
}

QString EntryActions::describeBranch(int tip, int apartFrom) const {
    const Marks &marks = SessionMarks::of(*m_session).marks();
    QString label;
    int messages = 0;
    Money cost;
    for (const EntryId entry : pathApart(m_session->tree(), tip, apartFrom)) {
        label = marks.labels.value(entry, label);
        messages += kindOf(entry) == Kind::User || kindOf(entry) == Kind::Assistant;
        cost += marks.costs.value(entry);
    }
    return joinedWords({label, messages == 1 ? tr("1 message") : tr("%1 messages").arg(messages),
                        cost > Money() ? cost.toString() : QString()});
}

void EntryActions::regenerate(int entry, ModelChoice *choice) {
    m_session->perform(
        command::Continue{.parent = entry, .model = choice ? std::optional(choice->model()) : std::nullopt});
}

void EntryActions::carrySummary() {
    m_session->perform(command::GoTo{.entry = m_session->viewed(), .carrySummary = true});
}

void EntryActions::fork(int entry) {
    const auto fork = [id = m_session->id(), entry](const Store &store) { return store.sessions().fork(id, entry); };
    whenDone(m_session->engine().read(fork), [this](SessionId forked) {
        m_workspace->refreshSessions();
        m_workspace->openSession(int(forked));
    });
}

void EntryActions::deleteFrom(int entry) {
    const auto remove = [id = m_session->id(), entry](Engine &engine) { return engine.deleteBranch(id, entry); };
    whenDone(m_session->engine().call(remove), [this](const Deletion &deletion) {
        auto *undo = new BranchUndo(*m_workspace, deletion);
        undo->setParent(m_workspace);
        m_workspace->trashEmptier()->emptySoon();
        emit deleted(undo);
    });
}

void EntryActions::setLabel(int entry, const QString &label) {
    const auto write = [id = m_session->id(), entry, label](Engine &engine) {
        return engine.store().sessions().setLabel(id, entry, label.simplified());
    };
    whenDone(m_session->engine().call(write), [this] { SessionMarks::of(*m_session).reload(); });
}

void EntryActions::setPinned(int entry, bool pinned) {
    const auto pin = [id = m_session->id(), entry, pinned](Engine &engine) {
        engine.perform(id, command::Pin{entry, pinned});
    };
    whenReady(m_session->engine().call(pin), this, [this] { SessionMarks::of(*m_session).reload(); });
}

void EntryActions::leaveOut(int entry) {
    if (!m_session->isAtLeaf())
        m_session->perform(command::GoTo{.entry = m_session->viewed()});
    m_session->perform(command::LeaveOut{entry});
}

void EntryActions::editSummary(int rewrite, const QString &summary) {
    m_session->perform(command::EditSummary{rewrite, summary.toUtf8()});
}

void EntryActions::undoRewrite(int rewrite) {
    m_session->perform(command::UndoRewrite{rewrite});
}

void EntryActions::copy(int entry) {
    whenDone(readWholeText(*m_session, entry), [this](const QString &text) {
        QGuiApplication::clipboard()->setText(text);
        emit copied();
    });
}

void EntryActions::read(int entry) {
    whenDone(readWholeText(*m_session, entry), [this, entry](const QString &text) { emit wasRead(entry, text); });
}

} // namespace coppice
