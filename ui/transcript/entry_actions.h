#pragma once

#include "store/trash.h"
#include "ui/workspace/model_choice.h"
#include "ui/workspace/workspace.h"

#include <QFuture>

namespace coppice {

// Brings a deleted branch back. It outlives the pane in which the branch was deleted.
class BranchUndo : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made by deleting a branch")

public:
    BranchUndo(Workspace &workspace, const Deletion &deletion) : m_workspace(workspace), m_deletion(deletion) {}

    Q_INVOKABLE void run();

signals:
    void failed(const QString &reason);

private:
    Workspace &m_workspace;
    Deletion m_deletion;
};

// What the user can do with an entry, from the transcript or the tree.
class EntryActions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::SessionViewModel *session MEMBER m_session NOTIFY sourceChanged REQUIRED)
    Q_PROPERTY(coppice::Workspace *workspace MEMBER m_workspace NOTIFY sourceChanged REQUIRED)

public:
    using QObject::QObject;

    Q_INVOKABLE bool isRequest(int entry) const { return kindOf(entry) == Kind::User; }
    Q_INVOKABLE bool isReply(int entry) const { return kindOf(entry) == Kind::Assistant; }
    Q_INVOKABLE bool isResult(int entry) const { return kindOf(entry) == Kind::ToolResult; }
    Q_INVOKABLE bool isRewrite(int entry) const { return kindOf(entry) == Kind::Rewrite; }
    Q_INVOKABLE bool isCompaction(int entry) const { return nodeOf(entry).marks.testFlag(Node::Compacts); }
    Q_INVOKABLE bool isSpilled(int entry) const { return nodeOf(entry).marks.testFlag(Node::Spilled); }
    Q_INVOKABLE bool isRoot(int entry) const { return nodeOf(entry).parent == noEntry; }
    Q_INVOKABLE bool isOnShow(int entry) const { return m_session->tree().isOnPath(entry, m_session->viewed()); }
    Q_INVOKABLE bool isAhead(int entry, int of) const { return m_session->tree().isOnPath(of, entry); }
    Q_INVOKABLE bool isPinned(int entry) const;
    Q_INVOKABLE QString labelOf(int entry) const;
    // These two are noEntry if there is none on the path on show.
    Q_INVOKABLE int lastRequest() const { return newestOnPath(Kind::User); }
    Q_INVOKABLE int lastReply() const { return newestOnPath(Kind::Assistant); }
    // The end of the branch through `entry`: the leaf, if that lies below it.
    Q_INVOKABLE int tipBelow(int entry) const;
    // The first entry of the branch that `entry` lies on, or noEntry if there is no branch point above it.
    Q_INVOKABLE int startOfBranch(int entry) const;
    // The end of a branch to hold against the one through `entry`, or noEntry.
    Q_INVOKABLE int rivalOf(int entry) const;
    // The label, length and cost of what the path to `tip` does not share with the path to `apartFrom`.
    Q_INVOKABLE QString describeBranch(int tip, int apartFrom) const;

    // A new reply in place of a reply, or to a request; by the chosen model, if one is given.
    Q_INVOKABLE void regenerate(int entry, coppice::ModelChoice *choice);
    Q_INVOKABLE void carrySummary();
    Q_INVOKABLE void fork(int entry);
    Q_INVOKABLE void deleteFrom(int entry);

    Q_INVOKABLE void setLabel(int entry, const QString &label);
    Q_INVOKABLE void setPinned(int entry, bool pinned);
    Q_INVOKABLE void leaveOut(int entry);
    // With noEntry these two act on the compaction that waits.
    Q_INVOKABLE void editSummary(int rewrite, const QString &summary);
    Q_INVOKABLE void undoRewrite(int rewrite);

    // The entry's own text, with each spill in full.
    Q_INVOKABLE void copy(int entry);
    Q_INVOKABLE void read(int entry);

signals:
    void sourceChanged();
    void wasRead(int entry, const QString &text);
    void copied();
    void deleted(coppice::BranchUndo *undo);
    void failed(const QString &reason);

private:
    Node nodeOf(EntryId entry) const;
    Kind kindOf(EntryId entry) const { return nodeOf(entry).kind; }
    int newestOnPath(Kind kind) const;
    template <typename T, typename Use>
    void whenDone(const QFuture<Result<T>> &future, Use use);

    SessionViewModel *m_session = nullptr;
    Workspace *m_workspace = nullptr;
};

} // namespace coppice
