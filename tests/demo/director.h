#pragma once

#include "../engine/rig/strict_model.h"
#include "engine/engine_thread.h"
#include "story.h"

#include <QTemporaryDir>
#include <QTimer>

namespace coppice::demo {

constexpr QStringView demoLabel = u"Demo: the real engine, with a scripted user, a scripted model and made-up prices.";

// Plays the story on the real engine, in a folder that is thrown away.
class Director : public QObject {
    Q_OBJECT

public:
    // In a hurry, it leaves no time to read.
    static Result<std::unique_ptr<Director>> prepare(bool hurries);

    EngineThread &engine() const { return *m_engine; }
    SessionId session() const { return m_session; }
    void start();
    const Result<void> &outcome() const { return m_outcome; }

signals:
    void sceneBegan(const QString &title, const QString &caption);
    void finished();

private:
    explicit Director(bool hurries);
    Result<void> startEngine();
    test::ScriptedReply reply(const test::Seen &request, const test::Answer &answer,
                              std::chrono::milliseconds duration) const;
    void observe(const event::Event &event);
    void goOn();
    void pauseFor(std::chrono::milliseconds time);

    bool m_hurries;
    QTemporaryDir m_root;
    test::StrictModel m_model;
    std::unique_ptr<EngineThread> m_engine;
    SessionId m_session = 0;

    QList<Scene> m_scenes = story();
    qsizetype m_scene = -1;
    int m_moves = 0; // of that scene
    Move m_move;
    Progress m_progress;
    QTimer m_pause;
    bool m_isOver = false;
    Result<void> m_outcome;
};

} // namespace coppice::demo
