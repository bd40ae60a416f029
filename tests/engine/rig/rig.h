#pragma once

#include "engine/engine.h"
#include "strict_model.h"
#include "support/temporary_store.h"

#include <QTest>

namespace coppice::test {

// The real engine, with one session in a folder of its own, against a StrictModel.
class Rig {
public:
    struct Options {
        qint64 window = 8192;
        QStringList settings;
        Utf8 systemPrompt;
        std::function<void(Model &)> adjust;
    };

    explicit Rig(Options options);
    ~Rig() { engine.reset(); }

    void restart();
    // Performs the command without waiting.
    void start(const command::Command &command) { engine->perform(session, command); }
    // Performs it, and waits until it has settled.
    void run(const command::Command &command);
    void say(const Utf8 &text) { run(command::Send{{Text{text}}}); }
    void waitUntil(const std::function<bool()> &condition,
                   std::source_location where = std::source_location::current()) const;
    // As a person does who reads the reply: waits until background work has done what it can.
    void pause() const;
    // Pastes documents of a twelfth of the window, each followed by a pause, until `enough`.
    void chatUntil(const std::function<bool()> &enough, bool pauses = true);

    template <typename T>
    QList<T> all() const {
        QList<T> found;
        for (const event::Event &event : events)
            if (const T *typed = std::get_if<T>(&event))
                found += *typed;
        return found;
    }
    template <typename T>
    QList<EntryPtr> entries() const {
        QList<EntryPtr> found;
        for (const event::Appended &appended : all<event::Appended>())
            if (appended.entry->as<T>())
                found += appended.entry;
        return found;
    }
    QList<Compaction> compactions() const;
    RewriteStatus::State rewriteState() const { return all<RewriteStatus>().last().state; }
    QString warnings() const;
    EntryId leaf() const { return must(engine->store().sessions().find(session)).leaf; }

    void writeFile(const QString &name, const Utf8 &content) const;
    Utf8 readFile(const QString &name) const;

    StrictModel model;
    QTemporaryDir home;
    QTemporaryDir folder;
    QList<event::Event> events;
    std::unique_ptr<Engine> engine;
    SessionId session = 0;
    int pasted = 0;

private:
    Options m_options;
};

// A reply that calls one tool, with an id of its own.
ScriptedReply calling(const Seen &request, const QString &tool, const Utf8 &arguments);

} // namespace coppice::test
