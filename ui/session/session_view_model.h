#pragma once

#include "engine/commands.h"
#include "ui/session/context_state.h"
#include "ui/session/turn_state.h"

namespace coppice {

class EngineThread;

// One open session as the window knows it. The models of its panes hang on it: they read the tree here, follow the
// signals, and load the bodies that they show through engine().read().
class SessionViewModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Opened by the workspace")
    Q_PROPERTY(int sessionId READ id CONSTANT)
    Q_PROPERTY(QString title READ title NOTIFY infoChanged)
    Q_PROPERTY(QString folder READ folder NOTIFY infoChanged)
    Q_PROPERTY(bool readOnly READ isReadOnly NOTIFY infoChanged)
    Q_PROPERTY(QString modelName READ modelName NOTIFY setupChanged)
    Q_PROPERTY(int leaf READ leaf NOTIFY leafChanged)
    Q_PROPERTY(int viewed READ viewed NOTIFY viewedChanged)
    Q_PROPERTY(bool atLeaf READ isAtLeaf NOTIFY atLeafChanged)
    Q_PROPERTY(coppice::TurnState *turn READ turn CONSTANT)
    Q_PROPERTY(coppice::ContextState *context READ context CONSTANT)

public:
    SessionViewModel(EngineThread &engine, SessionId id, QObject *parent = nullptr);

    EngineThread &engine() const { return m_engine; }
    SessionId id() const { return m_info.id; }
    QString title() const { return m_info.title; }
    QString folder() const { return m_info.folder; }
    bool isReadOnly() const { return m_readOnly; }
    // The setup in force at the leaf.
    const Setup &setup() const { return m_setup; }
    QString modelName() const { return m_setup.model.id; }
    TurnState *turn() { return &m_turn; }
    ContextState *context() { return &m_context; }

    const Tree &tree() const { return m_tree; }
    // Where the engine appends.
    EntryId leaf() const { return m_info.leaf; }
    // Where the path on show ends, and where the next message will go. It follows the leaf while it is the leaf.
    EntryId viewed() const { return m_viewed; }
    bool isAtLeaf() const { return m_viewed == leaf(); }

    // Shows the path down to `entry`. Nothing changes until the user sends.
    Q_INVOKABLE void view(int entry);
    // Shows a whole branch through `entry`, the one on show if it can, and asks the transcript to scroll there.
    Q_INVOKABLE void reveal(int entry);
    // Goes back to just before a message of the user's, and hands it to the composer.
    Q_INVOKABLE void editMessage(int entry) { emit editRequested(entry); }
    // Asks for a new reply after the viewed entry.
    Q_INVOKABLE void retry();
    Q_INVOKABLE void stop();
    Q_INVOKABLE void compact(const QString &instructions);
    Q_INVOKABLE void undoRestore() { perform(command::UndoRestore{}); }

    void send(const Blocks &blocks, bool steers = false);
    // The view follows a command that moves the leaf.
    void perform(const command::Command &command);
    void receive(const event::Event &event);

signals:
    void infoChanged();
    void setupChanged();
    // The tree changed other than by growing.
    void treeReset();
    // The tree already holds the entry. The signals for the leaf and the view follow.
    void appended(const coppice::EntryPtr &entry);
    void leafChanged();
    void viewedChanged();
    void atLeafChanged();
    void revealRequested(int entry);
    void editRequested(int entry);
    // Every event, once the state here and in turn() and context() has taken it in.
    void happened(const coppice::event::Event &event);

private:
    void reset(const event::Opened &opened);
    void append(const EntryPtr &entry);
    void announceMove(EntryId leafBefore, EntryId viewedBefore);
    std::optional<EntryId> branchPoint() const;

    EngineThread &m_engine;
    SessionInfo m_info;
    Setup m_setup;
    Tree m_tree;
    EntryId m_viewed = noEntry;
    bool m_readOnly = false;
    bool m_joinsLeaf = false; // the view goes wherever the leaf moves next
    TurnState m_turn{this};
    ContextState m_context{this};
};

} // namespace coppice
