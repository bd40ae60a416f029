#pragma once

#include "engine/engine.h"

#include <QQueue>

namespace coppice::cli {

// One session as a stream of input sees it: commands that settle run one after another, in the order given, and the
// program ends when the input has ended and the last of them has settled.
class Conversation : public QObject {
    Q_OBJECT

public:
    Conversation(Engine &engine, SessionId session);

    Engine &engine() const { return m_engine; }
    SessionId session() const { return m_session; }
    const Model &model() const { return m_setup.model; }
    bool isBusy() const { return m_busy; }
    const std::optional<ApprovalRequest> &approval() const { return m_approval; }

    void enqueue(const command::Command &command);
    // When its turn comes, switches to the model of that name, as ID or SERVER/ID.
    void enqueueModel(const QString &name);
    void enqueueThinking(const QString &level);
    // For what is done by the time it returns.
    void enqueueAction(const std::function<void()> &action);
    // For what does not wait its turn.
    void perform(const command::Command &command);
    void steer(const Blocks &blocks);
    // Only conflicts that have been previewed can be overwritten.
    void restoreFiles(bool overwrite);
    // From now on, calls that need approval are refused.
    void endAnswers();
    // No more commands will come.
    void endCommands();
    // Both.
    void endInput();

signals:
    void happened(const coppice::event::Event &event);
    void idle();

private:
    void switchTo(const Result<Model> &model);
    void observe(const event::Event &event);
    void next();

    Engine &m_engine;
    SessionId m_session;
    QQueue<std::function<void()>> m_waiting;
    Setup m_setup;
    std::optional<ApprovalRequest> m_approval;
    QList<FileChange> m_conflicts;
    bool m_busy = false;
    bool m_commandsEnded = false;
    bool m_nobodyAnswers = false;
};

QString nameOf(event::Activity::State state);
QString nameOf(RewriteStatus::State state);

} // namespace coppice::cli
