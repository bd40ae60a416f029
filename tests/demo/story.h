#pragma once

#include "engine/commands.h"
#include "support/scripted_answer.h"

namespace coppice::demo {

// What the engine has reported so far.
struct Progress {
    QList<EntryPtr> entries;
    RewriteStatus::State rewrite = RewriteStatus::State::None;
};

// What the scripted user does, and what the scripted model answers to each request that this leads to.
struct Move {
    command::Command command;
    QList<test::Answer> answers;
    bool awaitsBackground = true; // the user then reads until the next context is ready
};

// The engine decides when to prune and compact, so a scene goes on until it has seen what it is about.
struct Scene {
    QString title;
    QString caption;
    // The scene's moves are counted from 0. Nothing ends the scene.
    std::function<std::optional<Move>(int number, const Progress &progress)> move;
};

QList<Scene> story();

// What the model says when it is asked for a summary, and when the user goes off the script.
Utf8 scriptedSummary();
Utf8 scriptedApology();

} // namespace coppice::demo
